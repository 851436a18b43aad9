@import dev.detent.internal.console.view.FieldValue
@param FieldValue value
@if(value.time().isPresent())
  @template.parts.time(at = value.time().get())
@elseif(value.text().isEmpty())
  <span class="muted">empty</span>
@else
  <code class="value">${value.text()}</code>
@endif
