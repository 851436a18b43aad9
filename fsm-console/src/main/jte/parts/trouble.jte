@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Trouble
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@param Frame frame
@param Trouble trouble
@param boolean listsIds = true
!{var problem = trouble.problem();}
<article class="card trouble ${trouble.isParked() ? "bad" : "warn"}">
  <header>
    <h3>${trouble.title()}@if(problem.name().isPresent()) <code>${problem.name().get()}</code>@endif</h3>
    <p class="muted">
      ${trouble.size()} of <a href="${Links.workflow(trouble.workflow()).href()}">${trouble.workflow()}</a>
      @if(problem.since().isPresent())
        · for @template.parts.time(at = problem.since().get(), shape = "age")
      @endif
    </p>
  </header>
  @if(problem.error().isPresent())
    <pre class="error">${problem.error().get()}</pre>
  @endif
  <p class="muted">${trouble.advice()}</p>
  <footer>
    <span class="ids">
      @if(listsIds)
        @for(String id : problem.ids().subList(0, Math.min(3, problem.ids().size())))
          <a href="${Links.instance(trouble.workflow(), id).href()}">${id}</a>
        @endfor
        @if(problem.ids().size() > 3)
          <a href="${trouble.address().href()}">All ${Words.number(problem.ids().size())}</a>
        @endif
      @endif
    </span>
    @if(trouble.isParked() && frame.visitor().mayWrite())
      <a class="button" href="${trouble.retryAddress().href()}">Retry…</a>
    @endif
  </footer>
</article>
