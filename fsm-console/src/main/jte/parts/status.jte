@import dev.detent.jdbc.StoredInstance
@param StoredInstance instance
@if(instance.isCanceled())
  <span class="badge">Canceled</span>
@elseif(instance.isPaused())
  <span class="badge warn">Paused</span>
@endif
