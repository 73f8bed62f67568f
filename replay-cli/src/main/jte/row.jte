@param java.util.List<Span> spans
<div class="row">@for(Span span : spans)<span class="${span.classes()}">${span.text()}</span>@endfor</div>
