@import dev.detent.Diagnostic
@import dev.detent.RuleVerdict
@import dev.detent.internal.console.author.CheckedFile
@import dev.detent.internal.console.author.FilePage
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.model.RuleModel
@param Frame frame
@param FilePage page
!{CheckedFile file = page.file();}
@template.parts.layout(frame = frame, title = file.title(), section = "author", refresh = frame.request().address().without("seen").with("seen", file.stamp()).href(), every = "1s", content = @`
  @template.parts.fileHeading(file = file, isSimulator = false)
  @template.parts.mistake(title = "The file cannot be read.", text = file.unreadable())
  <div class="${file.drawing().isPresent() ? "columns even side-first" : null}">
    <div>
      @if(file.drawing().isPresent())
        @template.parts.diagram(drawing = file.drawing().get(), isOutdated = file.model().isEmpty())
      @endif
    </div>
    <div>
      @if(file.diagnostics().isEmpty() && file.unreadable().isEmpty())
        <p class="notice good"><strong>The checks have found nothing.</strong> This page follows the file as you save it.</p>
      @endif
      @for(Diagnostic diagnostic : file.diagnostics())
        !{String tone = FilePage.toneOf(diagnostic);}
        <article class="card trouble ${tone}">
          <p class="line">
            <span class="badge ${tone}">${Words.capitalized(diagnostic.severity())}</span> <code>${diagnostic.code()}</code>
            <span class="when">${diagnostic.file().equals(file.name()) ? "" : diagnostic.file() + ", "}line ${diagnostic.line()}</span>
          </p>
          <h2 class="text">${diagnostic.message()}</h2>
          !{String excerpt = FilePage.excerptOf(diagnostic);}
          @if(!excerpt.isEmpty())
            <pre class="source" tabindex="0">${excerpt}</pre>
          @endif
          @if(!diagnostic.run().steps().isEmpty())
            <p><span class="muted">Shortest run:</span> <code>${FilePage.routeOf(diagnostic)}</code></p>
          @endif
          <p class="muted text">Help: ${diagnostic.help()}</p>
          @if(file.canPlay(diagnostic))
            <footer><a class="button primary" href="${page.playAddress(diagnostic, frame.visitor()).href()}">Play the counterexample</a> <span class="muted">${Words.count(diagnostic.run().steps().size(), "step")}</span></footer>
          @elseif(!diagnostic.run().steps().isEmpty() && file.simulation().isEmpty())
            <p class="muted">This run cannot be played, because the workflow does not compile.</p>
          @endif
        </article>
      @endfor
      @if(!page.rules().isEmpty())
        <section class="card" aria-labelledby="rules">
          <h2 id="rules">Rules</h2>
          <ul class="rows">
            @for(RuleModel rule : page.rules())
              !{var verdict = file.verdicts().getOrDefault(rule.name(), RuleVerdict.UNPROVEN);}
              <li>
                <p class="line">
                  <strong>${rule.name()}</strong>
                  <span class="when"><span class="badge ${FilePage.toneOf(verdict)}">${Words.capitalized(verdict)}</span></span>
                </p>
                <small><code>${FilePage.claimOf(rule)}</code></small>
              </li>
            @endfor
          </ul>
        </section>
      @endif
    </div>
  </div>
`)
