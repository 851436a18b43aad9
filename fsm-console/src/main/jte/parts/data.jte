@import dev.detent.internal.console.view.FieldValue
@import java.util.List
@import java.util.Map
@param Map<String, Object> values
<dl class="pairs">
  @for(var field : values.entrySet())
    <dt>${field.getKey()}</dt>
    <dd>
      @if(field.getValue() instanceof List<?> items && !items.isEmpty())
        <ul class="plain">
          @for(Object item : items)
            <li>@template.parts.value(value = FieldValue.of(item))</li>
          @endfor
        </ul>
      @else
        @template.parts.value(value = FieldValue.of(field.getValue()))
      @endif
    </dd>
  @endfor
</dl>
