@import dev.detent.internal.console.operate.Links
@import dev.detent.jdbc.StoredInstance
@param String workflow = null
@param StoredInstance instance = null
<nav class="crumbs" aria-label="Where you are">
  <a href="./">Overview</a>
  @if(workflow != null)
    <a href="${Links.workflow(workflow).href()}">${workflow}</a>
  @endif
  @if(instance != null)
    <a href="${Links.instance(instance).href()}">${instance.id()}</a>
  @endif
</nav>
