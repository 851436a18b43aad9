@import dev.detent.internal.console.operate.ActionPage
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Repair
@import dev.detent.internal.console.view.FieldInput
@import dev.detent.internal.console.view.Frame
@import dev.detent.jdbc.StoredInstance
@param Frame frame
@param ActionPage page
!{StoredInstance stored = page.details().stored();}
@template.parts.layout(frame = frame, title = page.repair().label() + " · " + stored.id(), section = "operate", content = @`
  <div class="narrow">
    @template.parts.crumbs(workflow = stored.workflow(), instance = stored)
    <header class="heading">
      <div>
        <h1>${page.repair().label()}</h1>
        <p class="muted">${page.repair().effect()}</p>
      </div>
    </header>
    @template.parts.mistake(title = "Nothing was changed.", text = page.refusal())
    <form class="card stack" method="post" action="${page.address().href()}">
      @template.parts.token(frame = frame)
      <p><strong><bdi>${stored.id()}</bdi></strong> is in @template.parts.states(names = page.details().states()) <span class="muted">at revision ${stored.revision()}</span></p>
      @if(page.repair() == Repair.MOVE)
        <fieldset class="choices">
          <legend>Move it to @if(page.takesManyStates())<small>one state for each region that is to change</small>@endif</legend>
          @for(String state : page.states())
            <label class="check"><input type="${page.takesManyStates() ? "checkbox" : "radio"}" name="state" value="${state}" checked="${page.chosenStates().contains(state)}"> ${state}</label>
          @endfor
        </fieldset>
      @elseif(page.repair() == Repair.SET)
        <fieldset class="stack">
          <legend>Fields to change</legend>
          @for(FieldInput input : page.inputs())
            <div class="field" data-changeable>
              <label class="check"><input type="checkbox" name="change" value="${input.field().name()}" checked="${page.isChanged(input)}" aria-label="Change ${input.field().name()}"> <span>${input.field().name()} <small>${input.hint(true)}</small></span></label>
              @template.parts.control(input = input, label = "New value of " + input.field().name())
            </div>
          @endfor
        </fieldset>
      @endif
      @template.parts.signature(signature = page.signature())
      <div class="buttons">
        <button class="primary" name="stage" value="review">Review</button>
        <a class="button quiet" href="${Links.instance(stored).href()}">Back</a>
        <span class="muted">Nothing changes until you confirm.</span>
      </div>
    </form>
  </div>
`)
