@param Pages.Shell shell
@param String kind
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${shell.securityPolicy()}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${shell.heading().title()} · ccontrol ${kind}</title>
  <style>$unsafe{shell.style()}</style>
</head>
<body>
<header>
  <h1>${shell.heading().title()}</h1>
  @if(shell.heading().verdict() != null)
    <span class="verdict ${shell.heading().good() ? "good" : "bad"}">${shell.heading().verdict()}</span>
  @endif
  <ul class="facts">@for(String fact : shell.heading().facts())<li>${fact}</li>@endfor</ul>
  <code class="command">${shell.heading().command()}</code>
</header>
@if(shell.heading().problem() != null)
  <pre class="problem">${shell.heading().problem()}</pre>
@endif
${body}
@if(!shell.script().isEmpty())
  <script>$unsafe{shell.script()}</script>
@endif
</body>
</html>
