@import dev.detent.internal.console.view.FieldInput
@param FieldInput input
@param String label = null
@if(!input.choices().isEmpty())
  <select name="${input.parameter()}" aria-label="${label}">
    @if(!input.isRequired() || input.isSensitive())
      <option value=""></option>
    @endif
    @for(String choice : input.choices())
      <option value="${choice}" selected="${choice.equals(input.text())}">${choice}</option>
    @endfor
  </select>
@elseif(input.isLong())
  <%-- A browser drops a line break that begins a text area. --%>
  <textarea name="${input.parameter()}" aria-label="${label}" rows="2" spellcheck="false" autocomplete="off">${"\n" + input.text()}</textarea>
@else
  <input name="${input.parameter()}" aria-label="${label}" value="${input.text()}" spellcheck="false" autocomplete="off">
@endif
