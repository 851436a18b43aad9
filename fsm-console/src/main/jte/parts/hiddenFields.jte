@import java.util.Collection
@import java.util.Map
@param Collection<Map.Entry<String, String>> fields
@for(var field : fields)
  <input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
@endfor
