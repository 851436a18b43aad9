@import dev.detent.RuleVerdict
@import dev.detent.internal.console.author.CheckedFile
@import dev.detent.internal.console.author.FilesPage
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param FilesPage page
@template.parts.layout(frame = frame, title = "Files", section = "author", refresh = "files", every = "2s", content = @`
  <header class="heading">
    <div>
      <h1>Files</h1>
      <p class="muted">Each file is checked again when you save it.</p>
    </div>
  </header>
  @if(page.files().isEmpty())
    <section class="card empty">
      <h2>There is no workflow here yet</h2>
      <p>Save a YAML or SCXML workflow in one of the console's folders, and it appears here.</p>
    </section>
  @else
    <div class="card flush">
      <table class="stacked">
        <thead><tr><th>Workflow</th><th>File</th><th>Checks</th><th>Rules</th><th class="number">States</th></tr></thead>
        <tbody>
          @for(CheckedFile file : page.files())
            <tr>
              <th scope="row"><a href="${file.address().href()}">${file.title()}</a></th>
              <td data-label="File"><code title="${file.name()}">${file.fileName()}</code></td>
              <td data-label="Checks"><span>@template.parts.verdict(file = file)</span></td>
              <td data-label="Rules" class="${file.verdicts().isEmpty() ? "muted" : null}">${file.verdicts().isEmpty() ? "–" : file.count(RuleVerdict.PROVEN) + " of " + file.verdicts().size() + " proven"}</td>
              <td data-label="States" class="number">${file.model().map(model -> Words.number(model.allStates().size())).orElse("–")}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
`)
