@import dev.detent.internal.console.view.Words
@import java.time.Instant
@param Object value
@if(value instanceof Instant at)
  @template.parts.time(at = at)
@elseif("".equals(value))
  <span class="muted">empty</span>
@else
  <code class="value">${Words.value(value)}</code>
@endif
