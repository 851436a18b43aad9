@import dev.detent.internal.console.author.Replay
@import dev.detent.internal.console.author.SimulatorPage
@import dev.detent.internal.console.view.FieldValue
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.testing.SimulatedStep
@param Frame frame
@param SimulatorPage page
!{Replay replay = page.replay();}
!{SimulatedStep current = replay.current();}
!{int position = replay.position();}
@template.parts.layout(frame = frame, title = "Simulate " + page.file().title(), section = "author", isBoosted = true, refresh = page.addressAt(position).with("seen", page.file().stamp()).href(), every = "1s", content = @`
  @template.parts.fileHeading(file = page.file(), isSimulator = true)
  @if(page.counterexample().isPresent())
    <p class="notice ${position == replay.last() ? "bad" : "warn"}" id="counterexample">
      <strong>${position == replay.last() ? "This is where it shows:" : "Counterexample:"}</strong>
      <span class="text">${page.counterexample().get().message()}</span>
    </p>
  @endif
  @template.parts.mistake(title = "That step cannot be taken.", text = page.mistake())
  @template.parts.mistake(title = "The run stops early.", text = replay.mistake())
  <div class="heading">
    <p id="position" role="status">
      <strong>Step ${position} of ${replay.last()}</strong>
      @template.parts.states(names = current.states())
      @if(current.isDone())
        <span class="badge good">Finished</span>
      @elseif(current.isAccepting())
        <span class="badge good">Accepting</span>
      @endif
      @if(current.reason().isPresent())
        <span class="warn-text text">${Words.capitalized(current.kind())}: ${current.reason().get()}</span>
      @endif
    </p>
    <nav class="buttons" aria-label="The run">
      @template.parts.stepLink(id = "previous", label = "← Previous", key = "ArrowLeft", address = position > 0 ? page.addressAt(position - 1) : null)
      @template.parts.stepLink(id = "next", label = "Next →", key = "ArrowRight", isPrimary = true, address = position < replay.last() ? page.addressAt(position + 1) : null)
      @template.parts.stepLink(id = "undo", label = "Undo", key = "u", address = position > 0 ? page.addressOf(page.script().upTo(position - 1)) : null)
      <a class="button" hx-boost="false" href="${page.file().address().at("simulator").with("new", true).href()}">Start again</a>
    </nav>
  </div>
  <div class="columns">
    <div>
      @template.parts.diagram(drawing = page.file().drawing().orElseThrow(), active = current.states(), visited = replay.visited())
      <section class="card" aria-labelledby="steps">
        <h2 id="steps">Steps</h2>
        <ol class="timeline">
          @for(int index : replay.listed())
            !{SimulatedStep step = replay.steps().get(index);}
            @if(index > 0 && !replay.listed().contains(index - 1))
              <li class="ahead muted">Further steps</li>
            @endif
            <li class="${Replay.toneOf(step)}${index > position ? " ahead" : ""}" aria-current="${index == position ? "step" : null}">
              <div class="line">
                <a id="step-${index}" href="${page.addressAt(index).href()}"><strong>${step.name().orElse("Start")}</strong></a>
                @if(!step.payload().isEmpty())
                  @template.parts.value(value = FieldValue.of(step.payload()))
                @endif
                @if(step.reason().isPresent() || step.kind() == SimulatedStep.Kind.DEFERRED)
                  <span class="badge ${Replay.toneOf(step)}">${Words.capitalized(step.kind())}</span>
                @elseif(step.kind() != SimulatedStep.Kind.SET)
                  <span class="muted">→</span> @template.parts.states(names = step.states())
                @endif
                <span class="when">@template.parts.time(at = step.now())</span>
              </div>
              @if(step.reason().isPresent())
                <p class="text">${step.reason().get()}</p>
              @endif
              <dl class="pairs small">
                @if(!step.actions().isEmpty())
                  <dt>runs</dt>
                  <dd>${String.join(", ", Replay.abridged(step.actions()))}</dd>
                @endif
                @if(!step.messages().isEmpty())
                  <dt>emits</dt>
                  <dd>${String.join(", ", Replay.abridged(step.messages()))}</dd>
                @endif
                @if(!step.dropped().isEmpty())
                  <dt>drops</dt>
                  <dd>${String.join(", ", Replay.abridged(step.dropped()))}</dd>
                @endif
              </dl>
            </li>
          @endfor
        </ol>
      </section>
    </div>
    <div>
      @if(!current.states().isEmpty())
        @template.parts.simulatorInputs(frame = frame, page = page)
      @endif
      @if(!current.data().isEmpty())
        <section class="card" aria-labelledby="data">
          <h2 id="data">Data</h2>
          @template.parts.data(values = current.data())
        </section>
      @endif
      @if(!current.children().isEmpty())
        <section class="card" aria-labelledby="children">
          <h2 id="children">Children</h2>
          <ul class="rows">
            @for(var child : current.children().entrySet())
              <li class="line"><code>${child.getKey()}</code> <span class="when">@template.parts.states(names = child.getValue())</span></li>
            @endfor
          </ul>
        </section>
      @endif
      @if(!current.parked().isEmpty())
        <p class="notice bad"><strong>Parked:</strong> ${String.join(", ", current.parked())}. No transition takes the failure.</p>
      @endif
    </div>
  </div>
`)
