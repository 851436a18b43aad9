@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.ProblemPage
@import dev.detent.internal.console.view.Frame
@param Frame frame
@param ProblemPage page
@template.parts.layout(frame = frame, title = "Trouble in " + page.workflow(), section = "operate", content = @`
  @template.parts.crumbs(workflow = page.workflow())
  @if(page.trouble().isEmpty())
    <section class="card empty">
      <h1>This problem has changed or gone</h1>
      <p><a class="button" href="${Links.workflow(page.workflow()).href()}">See how ${page.workflow()} is now</a></p>
    </section>
  @else
    <header class="heading"><h1>${page.trouble().get().title()}</h1></header>
    @template.parts.trouble(frame = frame, trouble = page.trouble().get(), listsIds = false)
    <section class="card" aria-labelledby="instances">
      <h2 id="instances">Instances</h2>
      <ul class="id-list">
        @for(String id : page.ids())
          <li><a href="${Links.instance(page.workflow(), id).href()}">${id}</a></li>
        @endfor
      </ul>
      @if(page.next().isPresent())
        <p><a class="button" rel="next" href="${page.next().get().href()}">Next page</a></p>
      @endif
    </section>
  @endif
`)
