@import dev.detent.internal.console.operate.ActionPage
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.view.Frame
@import dev.detent.jdbc.StoredInstance
@param Frame frame
@param ActionPage page
!{StoredInstance stored = page.details().stored();}
@template.parts.layout(frame = frame, title = "The instance has changed", section = "operate", content = @`
  @template.parts.crumbs(workflow = stored.workflow(), instance = stored)
  <section class="card empty">
    <h1>The instance has changed</h1>
    <p>You were looking at revision ${frame.request().number("revision")}. It is now in @template.parts.states(names = page.details().states()) at revision ${stored.revision()}, and is ${stored.isPaused() ? "paused" : "not paused"}, so this request has changed nothing.</p>
    <p><a class="button primary" href="${Links.instance(stored).href()}">Look at it again</a></p>
  </section>
`)
