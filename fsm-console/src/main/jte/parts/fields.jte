@import dev.detent.internal.console.view.FieldInput
@import java.util.List
@param List<FieldInput> inputs
@param boolean usesDefaults = true
@for(FieldInput input : inputs)
  <label class="field">
    <span>${input.field().name()} <small>${input.hint(usesDefaults)}</small></span>
    @template.parts.control(input = input)
  </label>
@endfor
