@import dev.detent.internal.console.view.ErrorPage
@import dev.detent.internal.console.view.Frame
@param Frame frame
@param ErrorPage page
@template.parts.layout(frame = frame, title = page.title(), refresh = page.isTransient() ? frame.request().address().href() : null, every = "3s", content = @`
  <section class="card empty" data-error>
    <p class="muted">Error ${page.status()}</p>
    <h1>${page.title()}</h1>
    <p class="text">${page.advice()}</p>
    @if(page.cause().isPresent())
      <pre class="error">${page.cause().get()}</pre>
    @endif
    <p><a class="button" href="./" hx-boost="false">Go to the first page</a></p>
  </section>
`)
