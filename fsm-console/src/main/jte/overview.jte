@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.OverviewPage
@import dev.detent.internal.console.operate.Trouble
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param OverviewPage page
@template.parts.layout(frame = frame, title = "Overview", section = "operate", refresh = "./", content = @`
  <header class="heading"><h1>Overview</h1></header>
  @if(page.workflows().isEmpty() && page.unusable().isEmpty())
    <section class="card empty">
      <h2>No workflow has been deployed yet</h2>
      <p>A workflow appears here as soon as a service has started with it on this database.</p>
    </section>
  @else
    <section aria-labelledby="trouble">
      <h2 id="trouble">Needs attention</h2>
      @if(page.troubles().isEmpty() && page.unusable().isEmpty())
        <p class="notice good"><strong>All is well.</strong> Nothing is parked, stranded, overdue or undelivered.</p>
      @endif
      @for(var unusable : page.unusable().entrySet())
        <p class="notice warn"><strong>${unusable.getKey()} cannot be shown.</strong> <span class="text">${unusable.getValue()}</span></p>
      @endfor
      <div class="cards">
        @for(Trouble trouble : page.troubles())
          @template.parts.trouble(frame = frame, trouble = trouble)
        @endfor
      </div>
    </section>
    <section aria-labelledby="workflows">
      <h2 id="workflows">Workflows</h2>
      <div class="card flush">
        <table class="stacked">
          <thead>
            <tr><th>Workflow</th><th class="number">Unfinished</th><th class="number">In trouble</th><th class="number">Paused</th><th class="number">Undelivered</th><th>Versions in use</th></tr>
          </thead>
          <tbody>
            @for(var workflow : page.workflows())
              !{String name = workflow.model().name();}
              <tr>
                <th scope="row">
                  <a href="${Links.workflow(name).href()}">${name}</a>
                  @if(workflow.model().description().isPresent())
                    <small>${workflow.model().description().get()}</small>
                  @endif
                </th>
                <td class="number" data-label="Unfinished">${Words.capped(workflow.overview().unfinished())}</td>
                <td class="number" data-label="In trouble"><span class="${workflow.inTrouble() > 0 ? "badge bad" : "muted"}">${Words.number(workflow.inTrouble())}</span></td>
                <td class="number" data-label="Paused">
                  @if(workflow.overview().paused() > 0)
                    <a href="${Links.instances(name).with("paused", true).href()}">${Words.capped(workflow.overview().paused())}</a>
                  @else
                    <span class="muted">0</span>
                  @endif
                </td>
                <td class="number ${workflow.overview().undeliveredMessages() == 0 ? "muted" : ""}" data-label="Undelivered">${Words.capped(workflow.overview().undeliveredMessages())}</td>
                <td data-label="Versions">@template.parts.versions(overview = workflow.overview())</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endif
`)
