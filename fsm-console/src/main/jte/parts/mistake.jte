@import java.util.Optional
@param String title
@param Optional<String> text
@if(text.isPresent())
  <p class="notice bad" role="alert"><strong>${title}</strong> <span class="text">${text.get()}</span></p>
@endif
