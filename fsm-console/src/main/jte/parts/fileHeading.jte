@import dev.detent.internal.console.author.CheckedFile
@param CheckedFile file
@param boolean isSimulator
<header class="heading" hx-boost="false">
  <h1><bdi>${file.title()}</bdi> @template.parts.verdict(file = file) <code>${file.name()}</code></h1>
  <nav class="tabs" aria-label="Views of the file">
    <a href="${file.address().href()}" aria-current="${isSimulator ? null : "page"}">Checks</a>
    @if(file.simulation().isPresent())
      <a href="${file.address().at("simulator").href()}" aria-current="${isSimulator ? "page" : null}">Simulator</a>
    @endif
  </nav>
</header>
