@import dev.detent.internal.console.view.Frame
@param Frame frame
@template.parts.hiddenFields(fields = frame.visitor().formFields().entrySet())
