@import dev.detent.internal.console.view.FieldInput
@import java.util.List
@param List<FieldInput> inputs
@for(FieldInput input : inputs)
  <label class="field">
    <span>${input.field().name()} <small>${input.hint()}</small></span>
    @template.parts.control(input = input)
  </label>
@endfor
