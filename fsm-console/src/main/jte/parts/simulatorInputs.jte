@import dev.detent.internal.console.author.Script
@import dev.detent.internal.console.author.SimulatorPage
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.testing.Simulation
@param Frame frame
@param SimulatorPage page
!{String here = page.addressAt(page.replay().position()).href();}
<section class="card" aria-labelledby="inputs">
  <h2 id="inputs">Events and tasks</h2>
  @if(page.replay().inputs().isEmpty())
    <p class="muted">${page.replay().current().isDone() ? "The instance has finished." : "The instance takes no event here, and runs no task."}</p>
  @endif
  @for(var group : page.inputsByChild().entrySet())
    @if(!group.getKey().isEmpty())
      <h3>Child <code>${String.join(" / ", group.getKey())}</code></h3>
    @endif
    <div class="inputs">
      @for(Simulation.Input input : group.getValue())
        <form method="post" action="${here}" class="${input.fields().isEmpty() ? null : "with-fields"}" aria-label="${input.step()}">
          @template.parts.token(frame = frame)
          <input type="hidden" name="take" value="${input.step()}">
          @template.parts.fields(inputs = page.inputsOf(input))
          <button class="${input.kind() == Simulation.Input.Kind.FAILED ? null : "tinted"}">${SimulatorPage.labelOf(input)}</button>
        </form>
      @endfor
    </div>
  @endfor
</section>
<section class="card" aria-labelledby="clock">
  <h2 id="clock">Clock <span class="aside">@template.parts.time(at = page.replay().current().now())</span></h2>
  <div class="inputs">
    @if(page.replay().untilNextDeadline().isPresent())
      !{String wait = Words.value(page.replay().untilNextDeadline().get());}
      <form method="post" action="${here}">
        @template.parts.token(frame = frame)
        <input type="hidden" name="take" value="+${wait}">
        <button class="tinted" id="next-timer">To the next timer, in ${wait}</button>
      </form>
    @endif
    <form method="post" action="${here}" class="inline">
      @template.parts.token(frame = frame)
      <input type="hidden" name="take" value="${SimulatorPage.WAIT_STEP}">
      <input name="duration" value="${page.request().optional("duration").orElse("1h")}" size="6" aria-label="Time to wait" required>
      <button id="wait">Wait</button>
    </form>
  </div>
</section>
@if(!page.simulation().guardNames().isEmpty())
  <section class="card" aria-labelledby="guards">
    <h2 id="guards">Java guards</h2>
    @for(String guard : page.simulation().guardNames())
      !{boolean answer = page.played().answerOf(guard);}
      <form method="post" action="${here}" class="line">
        @template.parts.token(frame = frame)
        <input type="hidden" name="take" value="${Script.guardStep(guard, !answer)}">
        <code>${guard}()</code>
        <span class="badge ${answer ? "good" : "warn"}">${answer}</span>
        <button class="when" aria-label="Make ${guard} ${!answer}">Make it ${!answer}</button>
      </form>
    @endfor
  </section>
@endif
@if(!page.contextInputs().isEmpty())
  <section class="card" aria-labelledby="context">
    <h2 id="context">Context</h2>
    <form method="post" action="${here}" class="stack">
      @template.parts.token(frame = frame)
      <input type="hidden" name="take" value="${SimulatorPage.CONTEXT_STEP}">
      @template.parts.fields(inputs = page.contextInputs(), usesDefaults = false)
      <div class="buttons"><button>Change the fields that are filled in</button></div>
    </form>
  </section>
@endif
