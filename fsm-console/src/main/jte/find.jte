@import dev.detent.internal.console.operate.FindPage
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.view.Frame
@param Frame frame
@param FindPage page
@template.parts.layout(frame = frame, title = "Find an instance", section = "operate", content = @`
  <section class="card empty">
    @if(page.workflows().isEmpty())
      <h1>No instance has this id</h1>
      <p>No workflow has <code>${page.id()}</code>. An id must be whole, and in the right case. A workflow's own page searches by state and by data.</p>
      <p><a class="button" href="./">Go to the overview</a></p>
    @else
      <h1>Several workflows have this id</h1>
      <ul class="plain">
        @for(String workflow : page.workflows())
          <li><a href="${Links.instance(workflow, page.id()).href()}">${workflow} · ${page.id()}</a></li>
        @endfor
      </ul>
    @endif
  </section>
`)
