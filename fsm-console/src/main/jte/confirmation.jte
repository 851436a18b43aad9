@import dev.detent.internal.console.operate.ActionPage
@import dev.detent.internal.console.operate.Repair
@import dev.detent.internal.console.view.FieldInput
@import dev.detent.internal.console.view.FieldValue
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.jdbc.OperatorResult
@import dev.detent.jdbc.StoredInstance
@param Frame frame
@param ActionPage page
!{StoredInstance stored = page.details().stored();}
!{OperatorResult result = page.preview().orElseThrow();}
@template.parts.layout(frame = frame, title = "Confirm · " + stored.id(), section = "operate", content = @`
  <div class="narrow">
    @template.parts.crumbs(workflow = stored.workflow(), instance = stored)
    <header class="heading">
      <div>
        <h1><span><bdi>${stored.id()}</bdi> will be ${page.repair().participle()}</span></h1>
        <p class="muted">${page.repair().effect()}</p>
      </div>
    </header>
    <form class="card stack" data-once method="post" action="${page.address().href()}">
      @template.parts.token(frame = frame)
      @template.parts.hiddenFields(fields = page.carriedFields())
      <dl class="pairs">
        <dt>State</dt>
        <dd>
          @template.parts.states(names = page.details().states())
          @if(!result.states().equals(page.details().states()))
            <span class="muted">→</span> @template.parts.states(names = result.states())
          @endif
        </dd>
        @for(FieldInput input : page.changedInputs())
          <dt>${input.field().name()}</dt>
          <dd>@template.parts.value(value = FieldValue.of(page.presentValueOf(input))) <span class="muted">→</span> @template.parts.value(value = FieldValue.of(page.newValueOf(input)))</dd>
        @endfor
        @if(result.retried() > 0)
          <dt>Becomes due</dt>
          <dd>
            ${Words.count(result.retried(), "parked item")}
            @for(var failure : page.details().failures())
              @if(failure.isParked())
                <pre class="error">${failure.name()}: ${failure.error()}</pre>
              @endif
            @endfor
          </dd>
        @endif
        <dt>Reason</dt>
        <dd class="text">${page.signature().reason()}</dd>
        <dt>By</dt>
        <dd>${page.signature().actor()}</dd>
      </dl>
      @for(String task : result.stoppedTasks())
        <p class="notice warn">The task <strong>${task}</strong> is stopped, although it may have had its effect.</p>
      @endfor
      @for(String rule : result.bypassedRules())
        <p class="notice warn">This bypasses the rule <strong>${rule}</strong>.</p>
      @endfor
      @if(result.canFinish().isPresent() && !result.canFinish().get())
        <p class="notice bad">The instance cannot finish from there.</p>
      @elseif(page.repair() == Repair.MOVE || page.repair() == Repair.SET)
        <p class="muted">${result.bypassedRules().isEmpty() ? "This bypasses no rule. " : ""}${result.canFinish().isPresent() ? "The instance can still finish." : "Whether the instance can still finish is not known."}</p>
      @endif
      <div class="buttons">
        <button class="primary ${page.repair() == Repair.CANCEL ? "danger" : ""}" name="stage" value="confirm">Confirm</button>
        <button class="quiet" name="stage" value="edit">Back</button>
      </div>
    </form>
  </div>
`)
