@import dev.detent.Diagnostic
@import dev.detent.internal.console.author.CheckedFile
@import dev.detent.internal.console.view.Words
@param CheckedFile file
!{long errors = file.count(Diagnostic.Severity.ERROR);}
!{long warnings = file.count(Diagnostic.Severity.WARNING);}
@if(file.unreadable().isPresent())
  <span class="badge bad">Cannot be read</span>
@elseif(errors + warnings == 0)
  <span class="badge good">No mistakes</span>
@endif
@if(errors > 0)
  <span class="badge bad">${Words.count(errors, "error")}</span>
@endif
@if(warnings > 0)
  <span class="badge warn">${Words.count(warnings, "warning")}</span>
@endif
