@import java.util.List
@param List<String> names
<span class="states">
  @for(String name : names)
    <span class="state-name">${name}</span>
  @endfor
</span>
