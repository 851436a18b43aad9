@import dev.detent.internal.console.http.Address
@import dev.detent.internal.console.operate.Filters
@import dev.detent.internal.console.operate.Links
@import dev.detent.internal.console.operate.Repair
@import dev.detent.internal.console.operate.SearchPage
@import dev.detent.internal.console.view.Frame
@import dev.detent.internal.console.view.Words
@import dev.detent.jdbc.StoredInstance
@import dev.detent.model.FieldModel
@import gg.jte.support.ForSupport
@param Frame frame
@param SearchPage page
!{Filters filters = page.filters();}
!{Address here = filters.address(frame.visitor());}
@template.parts.layout(frame = frame, title = "Instances of " + page.workflow(), section = "operate", content = @`
  @template.parts.crumbs(workflow = page.workflow())
  <header class="heading"><h1>Instances</h1></header>
  <form class="card filters" method="post" action="${filters.withConditions(Links.instances(page.workflow()), frame.visitor()).href()}" aria-label="Filters">
    @template.parts.token(frame = frame)
    @for(var slot : ForSupport.of(page.stateSlots()))
      <label class="field">
        <span>${slot.isFirst() ? "State" : "And state"}</span>
        <select name="state">
          <option value="">Any</option>
          @for(String state : page.states())
            <option value="${state}" selected="${state.equals(slot.get())}">${state}</option>
          @endfor
        </select>
      </label>
    @endfor
    @for(var slot : ForSupport.of(page.tagSlots()))
      <label class="field">
        <span>${slot.isFirst() ? "Tag" : "And tag"}</span>
        <select name="tag">
          <option value="">Any</option>
          @for(String tag : page.tags())
            <option value="${tag}" selected="${tag.equals(slot.get())}">${tag}</option>
          @endfor
        </select>
      </label>
    @endfor
    <label class="field">
      <span>There for at least</span>
      <input name="olderThan" value="${filters.olderThan()}" placeholder="such as 2d" size="10" autocomplete="off">
    </label>
    @if(!page.indexedFields().isEmpty())
      <fieldset class="field">
        <legend>${filters.conditions().isEmpty() ? "Data" : "And data"}</legend>
        <span class="inline">
          <select name="field" aria-label="Field">
            @for(FieldModel field : page.indexedFields())
              <option value="${field.name()}">${field.name()}</option>
            @endfor
          </select>
          <select name="sign" aria-label="Comparison">
            @for(var sign : Filters.SIGNS)
              <option value="${sign.getKey()}">${sign.getKey()}</option>
            @endfor
          </select>
          <input name="value" aria-label="Value" size="14" autocomplete="off">
        </span>
      </fieldset>
    @endif
    <label class="check"><input type="checkbox" name="parked" value="true" checked="${filters.isParked()}"> Parked</label>
    <label class="check"><input type="checkbox" name="paused" value="true" checked="${filters.isPaused()}"> Paused</label>
    <span class="buttons">
      <button class="primary">Search</button>
      @if(!filters.phrases().isEmpty())
        <a class="button quiet" href="${Links.instances(page.workflow()).href()}">Clear</a>
      @endif
    </span>
    @if(!filters.conditions().isEmpty())
      <ul class="chips">
        @for(var condition : filters.conditions())
          <li><code>${condition.shown()}</code> <a href="${filters.without(condition).address(frame.visitor()).href()}" aria-label="Remove ${condition.shown()}">×</a></li>
        @endfor
      </ul>
    @endif
  </form>
  @template.parts.mistake(title = "This search cannot be made.", text = page.mistake())
  @if(page.mistake().isEmpty() && page.instances().isEmpty())
    <section class="card empty">
      @if(filters.phrases().isEmpty() && page.isFirst())
        <h2>There are no instances yet</h2>
        <p>An instance appears here as soon as a service has started it.</p>
      @else
        <h2>No instance matches</h2>
        <p>Remove a filter, or <a href="${Links.instances(page.workflow()).href()}">list all instances</a>.</p>
      @endif
    </section>
  @elseif(page.mistake().isEmpty())
    <div class="heading">
      <p>
        <span id="total">
          @if(page.total().isPresent())
            <strong>${Words.count(page.total().getAsLong(), "instance")}</strong>
          @else
            ${page.isFirst() ? "The first" : "The next"} ${Words.count(page.instances().size(), "instance")} ·
            <a href="${frame.request().address().with("count", true).href()}">Count all</a>
          @endif
        </span>
        <span class="muted">· ${filters.order()}</span>
      </p>
      @if(frame.visitor().mayWrite())
        <p class="buttons">
          <span class="muted">For all matches:</span>
          @for(Repair repair : page.repairs())
            <a class="button" href="${here.at("bulk").with("action", repair.word()).href()}">${repair.label()}…</a>
          @endfor
        </p>
      @endif
    </div>
    <div class="card flush">
      <table class="stacked">
        <thead><tr><th>Id</th><th>State</th><th>Since</th><th class="number">For</th><th class="number">Revision</th><th class="number">Version</th></tr></thead>
        <tbody>
          @for(StoredInstance instance : page.instances())
            <tr>
              <th scope="row"><a href="${Links.instance(instance).href()}">${instance.id().isBlank() ? "'" + instance.id() + "'" : instance.id()}</a></th>
              <td data-label="State"><span>@template.parts.states(names = instance.states()) @template.parts.status(instance = instance)</span></td>
              <td data-label="Since">@template.parts.time(at = instance.enteredAt())</td>
              <td data-label="For" class="number wide-only">@template.parts.time(at = instance.enteredAt(), shape = "age")</td>
              <td data-label="Revision" class="number wide-only">${instance.revision()}</td>
              <td data-label="Version" class="number wide-only">${instance.version()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    <nav class="buttons" aria-label="Pages">
      @if(!page.isFirst())
        <a class="button" href="${here.href()}">First page</a>
      @endif
      @if(page.next().isPresent())
        <a class="button" rel="next" href="${here.with("after", page.next().get()).href()}">Next page</a>
      @endif
    </nav>
  @endif
`)
