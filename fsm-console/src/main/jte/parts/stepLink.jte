@import dev.detent.internal.console.http.Address
@param String id
@param String label
@param String key
@param boolean isPrimary = false
@param Address address
@if(address == null)
  <span class="button" id="${id}" role="link" aria-disabled="true" tabindex="-1">${label}</span>
@else
  <a class="button ${isPrimary ? "primary" : ""}" id="${id}" href="${address.href()}" aria-keyshortcuts="${key}">${label}</a>
@endif
