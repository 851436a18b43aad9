@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Trouble
@import dev.detent.internal.console.operate.WorkflowPage
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param WorkflowPage page
!{String name = page.model().name();}
@template.parts.layout(frame = frame, title = name, section = "operate", refresh = Links.workflow(name).href(), content = @`
  @template.parts.crumbs()
  <header class="heading">
    <div>
      <h1>${name} <span class="badge">v${page.model().version()}</span></h1>
      @if(page.model().description().isPresent())
        <p class="muted">${page.model().description().get()}</p>
      @endif
    </div>
    <a class="button primary" href="${Links.instances(name).href()}">Search instances</a>
  </header>
  @if(!page.troubles().isEmpty())
    <section class="cards" aria-label="Needs attention">
      @for(Trouble trouble : page.troubles())
        @template.parts.trouble(frame = frame, trouble = trouble)
      @endfor
    </section>
  @endif
  <div class="columns">
    <div>@template.parts.diagram(drawing = page.drawing())</div>
    <div>
      <section class="card flush" aria-label="States">
        <table>
          <thead><tr><th>State</th><th class="number">Instances</th><th class="number">Oldest</th></tr></thead>
          <tbody>
            @for(var state : page.states())
              <tr data-occupied="${state.occupancy().isPresent() ? "" + page.drawing().indexOf(state.name()) : null}">
                <th scope="row" class="depth-${Math.min(state.depth(), 4)}">
                  <a href="${Links.instances(name).with("state", state.name()).href()}">${state.name()}</a>
                  @if(page.model().state(state.name()).isEmpty())
                    <span class="badge warn">Not in v${page.model().version()}</span>
                  @endif
                </th>
                @if(state.occupancy().isPresent())
                  <td class="number" data-count>${Words.capped(state.occupancy().get().instances())}</td>
                  <td class="number">
                    @if(!state.isEnding())
                      @template.parts.time(at = state.occupancy().get().oldestEntry(), shape = "age")
                    @endif
                  </td>
                @else
                  <td class="number muted">0</td>
                  <td></td>
                @endif
              </tr>
            @endfor
          </tbody>
        </table>
      </section>
      <section class="card flush" aria-label="Versions in use">
        <table>
          <thead><tr><th>Version</th><th>Deployed</th><th class="number">Nodes</th><th class="number">Unfinished</th></tr></thead>
          <tbody>
            @for(var deployment : page.overview().deployments())
              <tr>
                <th scope="row">v${deployment.version()}</th>
                <td>@template.parts.time(at = deployment.deployedAt(), shape = "relative")</td>
                <td class="number">${deployment.nodes()}</td>
                <td class="number">${Words.capped(deployment.instances())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </section>
    </div>
  </div>
`)
