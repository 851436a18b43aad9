@import dev.detent.internal.console.view.Words
@import dev.detent.jdbc.WorkflowOverview
@param WorkflowOverview overview
<ul class="plain">
  @for(var deployment : overview.deployments())
    <li class="version">
      <span class="badge">v${deployment.version()}</span>
      <span class="${deployment.nodes() == 0 && deployment.instances() > 0 ? "warn-text" : "muted"}">${deployment.nodes() == 0 ? "no workers" : Words.count(deployment.nodes(), "node")}@if(overview.deployments().size() > 1), ${Words.capped(deployment.instances())} unfinished@endif</span>
    </li>
  @endfor
</ul>
