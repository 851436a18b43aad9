@import dev.detent.internal.console.http.Address
@import dev.detent.internal.console.operate.InstancePage
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Repair
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.jdbc.StoredInstance
@param Frame frame
@param InstancePage page
!{StoredInstance stored = page.stored();}
!{Address here = Links.instance(stored);}
@template.parts.layout(frame = frame, title = stored.id() + " · " + stored.workflow(), section = "operate", refresh = frame.request().address().without("taken").href(), content = @`
  @template.parts.crumbs(workflow = stored.workflow())
  <header class="heading">
    <div>
      <h1>
        <bdi>${stored.id()}</bdi>
        @template.parts.status(instance = stored)
        @if(page.details().isDone() && !stored.isCanceled())
          <span class="badge good">Finished</span>
        @endif
        @if(page.isParked())
          <span class="badge bad">Parked</span>
        @endif
      </h1>
      <p id="position">
        @template.parts.states(names = page.details().states())
        <span class="muted">since @template.parts.time(at = stored.enteredAt()) · revision ${stored.revision()} · version ${stored.version()}</span>
      </p>
    </div>
    @if(frame.visitor().mayWrite())
      <nav class="buttons" aria-label="Actions">
        @for(Repair repair : page.repairs())
          <a class="button ${repair == Repair.RETRY || repair == Repair.RESUME ? "primary" : repair == Repair.CANCEL ? "danger" : ""}" href="${Links.action(stored, repair).href()}">${repair.label()}…</a>
        @endfor
      </nav>
    @endif
  </header>
  @if(page.taken().isPresent())
    <p class="notice good" role="status">The instance was ${page.taken().get().participle()}.</p>
  @endif
  @if(page.isStranded())
    <p class="notice warn"><strong>Stranded.</strong> Version ${page.currentVersion()} cannot restore this instance, so it is shown in version ${page.details().model().version()}. Move it to a state that both versions have.</p>
  @endif
  @if(!page.failures().isEmpty())
    <section class="card trouble bad" aria-labelledby="errors">
      <h2 id="errors">Errors</h2>
      @for(var failure : page.distinctFailures())
        <p class="line">
          <strong>${failure.work().map(work -> Words.capitalized(work) + " ").orElse("")}${failure.name()}</strong>
          @if(failure.at().isPresent())
            <span class="when">@template.parts.time(at = failure.at().get())</span>
          @else
            <span class="muted">${failure.status()}</span>
          @endif
        </p>
        <pre class="error">${failure.error()}</pre>
      @endfor
    </section>
  @endif
  <div class="columns">
    <div>
      @template.parts.diagram(drawing = page.drawing(), active = page.details().states(), visited = page.visited())
      <section class="card" aria-labelledby="journal">
        <h2 id="journal">Journal</h2>
        @if(page.journal().earlier().isPresent())
          <p class="buttons">
            <a class="button" href="${here.with("after", -1).href()}">From the start</a>
            <a class="button" href="${here.with("after", page.journal().earlier().getAsLong()).href()}">Earlier entries</a>
          </p>
        @endif
        @if(page.journal().entries().isEmpty())
          <p class="muted">There are no entries here. They may have passed the journal's retention.</p>
        @endif
        @template.parts.journal(entries = page.journal().entries())
        @if(page.journal().later().isPresent())
          <p><a class="button" href="${here.with("after", page.journal().later().get()).href()}">Later entries</a></p>
        @endif
      </section>
    </div>
    <div>
      <section class="card" aria-labelledby="pending">
        <h2 id="pending">Pending work</h2>
        @if(page.pendingWork().isEmpty())
          <p class="muted">No timer, task or message is pending.</p>
        @endif
        <ul class="rows">
          @for(var item : page.pendingWork())
            <li class="line">
              <span><span class="muted">${Words.capitalized(item.kind())}</span> <strong>${item.name()}</strong></span>
              <span class="when">
                ${item.status()}
                @if(item.due().isPresent())
                  · @template.parts.time(at = item.due().get(), shape = "relative")
                @endif
              </span>
            </li>
          @endfor
        </ul>
      </section>
      @if(!page.details().data().isEmpty())
        <section class="card" aria-labelledby="data">
          <h2 id="data">Data</h2>
          @template.parts.data(values = page.details().data())
        </section>
      @endif
      @if(page.parent().isPresent() || !page.children().isEmpty())
        <section class="card" aria-labelledby="family">
          <h2 id="family">${page.children().isEmpty() ? "Parent" : page.parent().isEmpty() ? "Children" : "Parent and children"}</h2>
          <ul class="rows">
            @for(StoredInstance relative : page.relatives())
              <li class="line">
                <span><span class="muted">${relative.workflow()}</span> <a href="${Links.instance(relative).href()}">${relative.id()}</a></span>
                <span class="when">@template.parts.states(names = relative.states()) @template.parts.status(instance = relative)</span>
              </li>
            @endfor
          </ul>
          @if(page.moreChildren().isPresent())
            <p><a href="${here.with("children", page.moreChildren().getAsInt()).href()}">Show more children</a></p>
          @endif
        </section>
      @endif
      @if(!page.prospects().isEmpty())
        <section class="card" aria-labelledby="events">
          <h2 id="events">If an event came now</h2>
          <ul class="rows">
            @for(var prospect : page.prospects())
              <li>
                <p class="line">
                  <strong>${prospect.event()}</strong>
                  <span class="when"><span class="badge ${InstancePage.toneOf(prospect)}">${InstancePage.labelOf(prospect)}</span></span>
                </p>
                @if(prospect.reason().isPresent())
                  <small class="text">${prospect.reason().get()}</small>
                @endif
              </li>
            @endfor
          </ul>
        </section>
      @endif
    </div>
  </div>
`)
