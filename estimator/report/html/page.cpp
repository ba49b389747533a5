#include "estimator/report/html/blocks.h"

namespace adanet::reporting {
namespace {

// The series' colours, c0 to c5, stay apart under the common kinds of colour blindness.
constexpr const char* style = R"css(
:root{--ink:#1c2430;--soft:#5d6878;--rule:#e2e6ec;--wash:#f5f7fa;--blue:#2563b0}
*{box-sizing:border-box;print-color-adjust:exact}
body{margin:0 auto;max-width:1080px;padding:36px 28px 48px;color:var(--ink);background:#fff;
font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,"Liberation Sans",Arial,sans-serif;overflow-wrap:break-word}
h1{font-size:30px;line-height:1.2;margin:0 0 6px}
h2{font-size:21px;margin:44px 0 12px;padding-bottom:6px;border-bottom:1px solid var(--rule)}
h3{font-size:16px;margin:24px 0 8px}
p{margin:8px 0}a{color:var(--blue);text-decoration:none}a:hover{text-decoration:underline}
header p,.note,small,footer{color:var(--soft)}.note,small,footer{font-size:13px}footer{margin-top:48px}
nav{display:flex;flex-wrap:wrap;gap:4px 20px;margin-top:14px;font-size:14px}
.warning{background:#fff7e6;border-left:3px solid #d98a00;padding:7px 12px;font-size:14px}
.tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(170px,1fr));gap:12px;margin:16px 0}
.tiles div{background:var(--wash);border-radius:8px;padding:12px 16px;min-width:0}
.tiles span{font-size:13px;color:var(--soft)}.tiles b{display:block;font-size:26px;line-height:1.3}
.across2{--least:420px}.across3{--least:280px}
.across2,.across3{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(var(--least),100%),1fr));gap:8px 28px}
figure{margin:12px 0;min-width:0;break-inside:avoid}
figcaption{font-weight:600;font-size:14px;margin-bottom:6px}
.scroll{overflow-x:auto}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums;margin:4px 0 8px}
th{font-size:13px;font-weight:600;color:var(--soft);text-align:left;vertical-align:bottom}
th,td{padding:5px 10px;border-bottom:1px solid var(--rule)}.n{text-align:right}td.n{white-space:nowrap}
td small{overflow-wrap:anywhere}.best{background:#eaf2fc}
.bar{position:relative;height:12px;width:min(420px,36vw)}.bar i{display:block;height:100%;background:#5b93d3;border-radius:2px}
.bar u{position:absolute;top:5px;border-top:2px solid var(--ink)}
details{border-bottom:1px solid var(--rule);font-size:14px}details[open]{padding-bottom:10px}
summary{cursor:pointer;padding:6px 0}details>:not(summary){margin-left:16px}
pre{background:var(--wash);padding:12px;overflow-x:auto;font-size:13px}
.matrix{width:auto;font-size:13px}.matrix th{border:0;font-weight:400;white-space:nowrap;padding:2px 8px}
.matrix tbody th{text-align:right;vertical-align:middle}.matrix thead th{text-align:center}
.matrix td{border:2px solid #fff;background:var(--wash);text-align:center;padding:0 4px;min-width:62px;height:54px}
.across3 .matrix{width:100%;height:236px}
.matrix.many td{min-width:30px;height:26px;padding:0 2px;font-size:11px;border-width:1px}
.matrix .upright bdi{writing-mode:vertical-rl;transform:rotate(180deg)}.matrix thead .upright{padding:4px 0}
.matrix .dark{color:#fff}
svg{display:block;width:100%;height:auto;font-size:12px}svg text{fill:var(--soft)}svg .ink{fill:var(--ink);font-size:13px}
.rules{stroke:var(--rule)}.line,.guide,.flow{fill:none;stroke:currentColor}
.line{stroke-width:2;stroke-linejoin:round}.guide{stroke-dasharray:5 4;stroke-width:1.5}.flow{opacity:.45}
.dots{stroke:currentColor;stroke-width:7;stroke-linecap:round}.cloud{stroke:currentColor;stroke-width:4.5;stroke-linecap:round;opacity:.5}
.bars{fill:currentColor;opacity:.75}.box{fill:var(--wash);stroke:#c5cdd8}
.legend{display:flex;flex-wrap:wrap;gap:0 14px;font-size:12px;margin:2px 0 0 8px}.legend span span{color:var(--soft)}
.c0{color:#2563b0}.c1{color:#e07b00}.c2{color:#0a9470}.c3{color:#c2559b}.c4{color:#4db0e5}.c5{color:#7a5b2e}.c6{color:#929cab}
@media print{nav{display:none}h2,h3{break-after:avoid}}
)css";

}  // namespace

std::string page(std::string_view title, const Html& subtitle, std::span<const PageSection> sections) {
  Html links;
  Html body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (sections[i].content.empty()) continue;
    links += Html::of(R"(<a href="#s{}">{}</a>)", i, sections[i].title);
    body += Html::of("<section id=s{}><h2>{}</h2>\n{}</section>\n", i, sections[i].title, sections[i].content);
  }
  return fmt::format(R"(<!doctype html>
<html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width,initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style>
<header><h1>{0}</h1><p>{2}</p><nav>{3}</nav></header>
<main>{4}</main><footer>Written by adanet.</footer></html>
)",
                     Html(title), style, subtitle, links, body);
}

}  // namespace adanet::reporting
