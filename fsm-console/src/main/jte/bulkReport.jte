@import dev.detent.internal.console.operate.BulkPage
@import dev.detent.internal.console.operate.BulkReport
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param BulkReport page
!{BulkPage bulk = page.bulk();}
!{String headline = Words.count(page.taken(), "instance") + (page.taken() == 1 ? " was " : " were ") + bulk.repair().participle();}
@template.parts.layout(frame = frame, title = headline, section = "operate", content = @`
  <div class="narrow">
    @template.parts.crumbs(workflow = bulk.workflow())
    <header class="heading"><h1>${headline}</h1></header>
    @template.parts.mistake(title = "The database failed, with " + Words.count(page.notReached(), "instance") + " left.", text = page.failure())
    @if(!page.skipped().isEmpty())
      <section class="card" aria-labelledby="skipped">
        <h2 id="skipped">${Words.number(page.skipped().size())} skipped</h2>
        <ul class="rows">
          @for(var skipped : page.skipped().entrySet())
            <li><a target="_blank" href="${Links.instance(bulk.workflow(), skipped.getKey()).href()}">${skipped.getKey()}</a> <small class="text">${skipped.getValue()}</small></li>
          @endfor
        </ul>
      </section>
    @elseif(page.failure().isEmpty())
      <p class="notice good" role="status">None was skipped. Each one's journal has your name and your reason.</p>
    @endif
    <p class="buttons">
      @if(bulk.targets().rest().isPresent() && page.failure().isEmpty())
        <a class="button primary" href="${bulk.address().with("after", bulk.targets().rest().get()).href()}">Go on with the next matches</a>
      @endif
      <a class="button" href="${Links.workflow(bulk.workflow()).href()}">Back to ${bulk.workflow()}</a>
    </p>
  </div>
`)
