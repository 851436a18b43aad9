@import dev.detent.internal.console.author.StartForm
@import dev.detent.internal.console.view.Frame
@param Frame frame
@param StartForm page
@template.parts.layout(frame = frame, title = "Simulate " + page.file().title(), section = "author", refresh = page.address().with("seen", page.file().stamp()).href(), every = "1s", content = @`
  @template.parts.fileHeading(file = page.file(), isSimulator = true)
  <div class="columns side-first">
    <div>@template.parts.diagram(drawing = page.file().drawing().orElseThrow())</div>
    <div>
      @template.parts.mistake(title = "The instance cannot start.", text = page.mistake())
      <form class="card stack" method="post" action="${page.address().href()}">
        <h2>Start an instance</h2>
        @template.parts.token(frame = frame)
        @template.parts.fields(inputs = page.data())
        @if(!page.context().isEmpty())
          <h3>Context</h3>
          @template.parts.fields(inputs = page.context())
        @endif
        @for(String guard : page.simulation().guardNames())
          <label class="check"><input type="checkbox" name="false" value="${guard}" checked="${page.request().all("false").contains(guard)}"> <span><code>${guard}()</code> is false</span></label>
        @endfor
        <div class="buttons"><button class="primary">Start</button></div>
      </form>
    </div>
  </div>
`)
