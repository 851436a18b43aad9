@import dev.detent.internal.console.operate.Signature
@param Signature signature
<label class="field">
  <span>Reason <small>kept in the journal</small></span>
  <input name="reason" value="${signature.reason()}" maxlength="1000" required autocomplete="off">
</label>
@if(!signature.isAuthenticated())
  <label class="field">
    <span>Your name</span>
    <input name="actor" value="${signature.actor()}" maxlength="255" required data-remembered>
  </label>
@endif
