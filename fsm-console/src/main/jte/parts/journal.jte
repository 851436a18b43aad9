@import dev.detent.internal.console.operate.InstancePage
@import dev.detent.internal.console.view.FieldValue
@import dev.detent.internal.console.view.Words
@import dev.detent.jdbc.HistoryEntry
@import java.util.List
@import java.util.Set
@param List<HistoryEntry> entries
<ol class="timeline">
  @for(HistoryEntry entry : entries)
    <li class="${InstancePage.toneOf(entry)}">
      <div class="line">
        <strong>${InstancePage.titleOf(entry)}</strong>
        @if(Set.of(HistoryEntry.Kind.REFUSED, HistoryEntry.Kind.DEFERRED, HistoryEntry.Kind.LAPSED).contains(entry.kind()))
          <span class="badge">${Words.capitalized(entry.kind())}</span>
        @elseif(Set.of(HistoryEntry.Kind.STARTED, HistoryEntry.Kind.RESTORED, HistoryEntry.Kind.APPLIED, HistoryEntry.Kind.MOVED).contains(entry.kind()))
          <span class="muted">→</span> @template.parts.states(names = entry.states())
        @endif
        @if(entry.actor().isPresent())
          <span class="muted">by <bdi>${entry.actor().get()}</bdi></span>
        @endif
        <span class="when">@template.parts.time(at = entry.at()) · rev ${entry.revision()}</span>
      </div>
      @if(entry.reason().isPresent())
        <p class="text">${entry.reason().get()}</p>
      @endif
      @if(entry.error().isPresent())
        <pre class="error">${entry.error().get()}</pre>
      @endif
      <dl class="pairs small">
        @if(!entry.payload().isEmpty())
          <dt>payload</dt>
          <dd>@template.parts.value(value = FieldValue.of(entry.payload()))</dd>
        @endif
        @for(var change : entry.changes().entrySet())
          <dt>${change.getKey()}</dt>
          <dd>
            @if(change.getValue().containsKey("from"))
              @template.parts.value(value = FieldValue.of(change.getValue().get("from"))) <span class="muted">→</span>
            @endif
            @if(change.getValue().containsKey("to"))
              @template.parts.value(value = FieldValue.of(change.getValue().get("to")))
            @else
              <span class="muted">no value</span>
            @endif
          </dd>
        @endfor
        @if(!entry.emitted().isEmpty())
          <dt>emitted</dt>
          <dd>${String.join(", ", entry.emitted())}</dd>
        @endif
        @if(!entry.bypassedRules().isEmpty())
          <dt>bypasses</dt>
          <dd class="warn-text">${String.join(", ", entry.bypassedRules())}</dd>
        @endif
        @if(entry.key().isPresent())
          <dt>key</dt>
          <dd>@template.parts.value(value = FieldValue.of(entry.key().get()))</dd>
        @endif
      </dl>
    </li>
  @endfor
</ol>
