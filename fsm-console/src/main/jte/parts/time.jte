@import dev.detent.internal.console.view.Words
@import java.time.Instant
@param Instant at
@param String shape = "clock"
<time datetime="${at.toString()}" data-shape="${shape}">${Words.time(at)}</time>
