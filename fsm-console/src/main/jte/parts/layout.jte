@import dev.detent.internal.console.view.Assets
@import dev.detent.internal.console.view.Frame
@import gg.jte.Content
@import java.util.List
@param Frame frame
@param String title
@param String section = ""
@param String refresh = null
@param String every = "5s"
@param boolean isBoosted = false
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "allowScriptTags": false, "historyCacheSize": 0, "refreshOnHistoryMiss": true, "scrollIntoViewOnBoost": false, "attributesToSettle": [], "timeout": 20000}'>
  <title>${title} · Detent</title>
  <link rel="icon" href="${Assets.href("icon.svg")}">
  @for(String sheet : List.of("base.css", "pages.css", "diagram.css"))
    <link rel="stylesheet" href="${Assets.href(sheet)}">
  @endfor
  <script src="${Assets.href("console.js")}"></script>
  <script src="${Assets.href("diagram.js")}" defer></script>
  <script src="${Assets.href("htmx.min.js")}" defer></script>
</head>
<body data-posted="${frame.request().isPost()}">
<a class="skip" href="#main">Skip to the content</a>
<header class="top">
  <a class="brand" href="./"><img src="${Assets.href("icon.svg")}" alt="" width="22" height="22">Detent</a>
  <nav aria-label="Sections">
    @if(frame.hasDatabase())
      <a href="./" aria-current="${section.equals("operate") ? "true" : null}">Operations</a>
    @endif
    @if(frame.hasFiles())
      <a href="files" aria-current="${section.equals("author") ? "true" : null}">Files</a>
    @endif
  </nav>
  @if(frame.hasDatabase())
    <form class="find" action="find" role="search">
      <input type="search" name="id" placeholder="Find an instance by its id" aria-label="Find an instance by its id" required>
    </form>
    @if(!frame.visitor().mayWrite())
      <span class="badge">Read-only</span>
    @endif
  @endif
  @if(frame.visitor().user().isPresent())
    <span class="muted">${frame.visitor().user().get()}</span>
  @endif
  <button type="button" class="quiet icon" id="theme" aria-label="Switch between light and dark" title="Light or dark">
    <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5"></circle><path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor"></path></svg>
  </button>
</header>
<p id="offline" class="notice bad" role="alert" hidden></p>
<main id="main" tabindex="-1" hx-get="${refresh}" hx-trigger="${refresh == null ? null : "every " + every}"
      hx-boost="${isBoosted ? "true" : null}" hx-target="main" hx-select="main" hx-swap="outerHTML show:none">
  ${content}
</main>
</body>
</html>
