@import dev.detent.internal.console.view.Drawing
@import java.util.List
@param Drawing drawing
@param List<String> active = java.util.List.of()
@param List<String> visited = java.util.List.of()
@param boolean isOutdated = false
@if(drawing.svg().isPresent())
  <figure class="diagram card${isOutdated ? " outdated" : ""}" data-workflow="${drawing.workflow()}"
          data-active="${drawing.indexesOf(active)}" data-visited="${drawing.indexesOf(visited)}">
    <div class="canvas" id="canvas" tabindex="0" role="group"
         aria-label="The diagram of ${drawing.workflow()}. The arrow keys pan, plus and minus zoom, and 0 fits it.">
      <%-- The diagram's writer has escaped the names in it. --%>
      $unsafe{drawing.svg().get()}
    </div>
    <figcaption>
      <span class="muted">${isOutdated ? "The latest version that compiled." : "Drag to pan. Ctrl and the wheel zoom."}</span>
      <span class="buttons">
        <button type="button" id="zoom-out" data-zoom="-" aria-label="Zoom out">−</button>
        <button type="button" id="zoom-in" data-zoom="+" aria-label="Zoom in">+</button>
        <button type="button" id="zoom-fit" data-zoom="0">Fit</button>
      </span>
    </figcaption>
  </figure>
@else
  <p class="notice">This workflow has over 1,000 states and arrows, which are too many to draw.</p>
@endif
