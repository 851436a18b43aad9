@import dev.detent.internal.console.operate.BulkPage
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Repair
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param BulkPage page
!{var targets = page.targets().targets();}
!{String headline = page.repair().label() + " " + Words.count(targets.size(), "instance");}
@template.parts.layout(frame = frame, title = headline, section = "operate", content = @`
  <div class="narrow">
    @template.parts.crumbs(workflow = page.workflow())
    @if(!page.leftOut().isEmpty())
      <p class="notice warn">
        <strong>${Words.count(page.leftOut().size(), "instance")} left out.</strong>
        A retry would also run other work that is parked there, so retry each on its own page:
        @for(String id : page.leftOut().subList(0, Math.min(BulkPage.MAX_LISTED, page.leftOut().size())))
          <a href="${Links.instance(page.workflow(), id).href()}">${id}</a>
        @endfor
      </p>
    @endif
    @if(targets.isEmpty())
      <section class="card empty">
        <h1>There is nothing to ${page.repair().word()}</h1>
        <p>None of these instances can be ${page.repair().participle()} now.</p>
        <p>
          <a class="button" href="${page.source().href()}">Back</a>
          @if(page.targets().rest().isPresent())
            <a class="button" href="${page.address().with("after", page.targets().rest().get()).href()}">Look at the next matches</a>
          @endif
        </p>
      </section>
    @else
      <header class="heading">
        <div>
          <h1>${headline}</h1>
          <p class="muted">${page.repair().effect()}</p>
        </div>
      </header>
      @template.parts.mistake(title = "Nothing was changed.", text = page.refusal())
      <section class="card" aria-labelledby="touched">
        <h2 id="touched">What this will touch</h2>
        <p class="text">The instances of <strong>${page.workflow()}</strong> ${page.conditions().isEmpty() ? "in any state" : String.join("; ", page.conditions())}</p>
        <ul class="rows">
          @for(var group : page.targets().countsByStates().entrySet())
            <li class="line"><span class="state-name">${group.getKey()}</span> <span class="when">${Words.count(group.getValue(), "instance")}</span></li>
          @endfor
        </ul>
        <ul class="id-list">
          @for(var target : targets.subList(0, Math.min(BulkPage.MAX_LISTED, targets.size())))
            <li><a href="${Links.instance(page.workflow(), target.id()).href()}">${target.id()}</a></li>
          @endfor
          @if(targets.size() > BulkPage.MAX_LISTED)
            <li class="muted">and ${Words.number(targets.size() - BulkPage.MAX_LISTED)} more</li>
          @endif
        </ul>
        @if(page.targets().rest().isPresent())
          <p class="notice">There may be more matches than one action takes. You can go on with those afterwards.</p>
        @endif
      </section>
      <form class="card stack" data-once method="post" action="${page.address().href()}">
        @template.parts.token(frame = frame)
        <input type="hidden" name="targets" value="${page.targets().encoded()}">
        @if(page.targets().rest().isPresent())
          <input type="hidden" name="rest" value="${page.targets().rest().get()}">
        @endif
        @template.parts.signature(signature = page.signature())
        <p class="muted">Only these instances are touched. One that has changed since this page was made is skipped.</p>
        <div class="buttons">
          <button class="primary ${page.repair() == Repair.CANCEL ? "danger" : ""}">${headline}</button>
          <a class="button quiet" href="${page.source().href()}">Back</a>
        </div>
      </form>
    @endif
  </div>
`)
