{ The page of --dce-report=html: a treemap of the executable, where a click shows why a part is live.

  The page needs nothing but itself. It holds the JSON report, and its script puts names on the page only as text. }
unit Driver.Treemap;

{$mode objfpc}{$H+}

interface

{ Json must hold no '<', which could end the element that it stands in. }
function TreemapPage(const Json: AnsiString): AnsiString;

implementation

const
  BeforeReport =
    '<!DOCTYPE html>'#10 +
    '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'#10 +
    '<title>What is in the executable</title>'#10 +
    '<style>'#10 +
    'body { margin: 0; height: 100vh; display: flex; flex-direction: column; font: 14px system-ui, sans-serif }'#10 +
    'header { padding: 10px 16px; display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: baseline }'#10 +
    'h1, h2 { font-size: 16px; margin: 0; overflow-wrap: anywhere }'#10 +
    'main { flex: 1; display: flex; min-height: 0 }'#10 +
    '#map { flex: 1; position: relative; margin: 0 0 16px 16px }'#10 +
    '#map > * { position: absolute; box-sizing: border-box; overflow: hidden; white-space: nowrap; padding: 0;'#10 +
    '  font: 11px/16px system-ui; color: #111; text-overflow: ellipsis; border: solid #fff; border-width: 0 ' +
    '1px 1px 0 }'#10 +
    '#map button { cursor: pointer } #map button:hover, #map button:focus { filter: brightness(1.15) }'#10 +
    '#map div { font-weight: bold; text-indent: 4px; cursor: pointer }'#10 +
    'aside { width: 30%; padding: 0 16px; overflow: auto; overflow-wrap: anywhere }'#10 +
    'li { margin: 6px 0 } small { display: block; color: #555 }'#10 +
    'aside button { font: inherit; border: 0; padding: 0; background: none; color: #05a; cursor: pointer }'#10 +
    '</style></head><body>'#10 +
    '<header><h1 id="title"></h1><span id="summary"></span>'#10 +
    '<label>Show <select id="scope"><option value="">all units</option></select></label></header>'#10 +
    '<main><div id="map"></div><aside id="why" aria-live="polite">Click a part to see why it is ' +
    'live.</aside></main>'#10 +
    '<script id="report" type="application/json">'#10;

  AfterReport =
    '</script>'#10 +
    '<script>'#10 +
    'const element = id => document.getElementById(id), report = JSON.parse(element("report").textContent);'#10 +
    'const number = value => value.toLocaleString("en"), byId = new Map();'#10 +
    'function add(parent, tag, text) {'#10 +
    '  const child = parent.appendChild(document.createElement(tag));'#10 +
    '  child.textContent = text;'#10 +
    '  return child;'#10 +
    '}'#10 +
    'for (const item of report.units.flatMap(unit => unit.items).concat(report.facts)) byId.set(item.id, item);'#10 +
    'const groups = report.units.filter(unit => unit.keptBytes).map(unit => ({name: unit.name, bytes: ' +
    'unit.keptBytes,'#10 +
    '  parts: unit.items.filter(item => item.fate == "kept" && item.bytes)}));'#10 +
    'const overhead = Object.entries(report.overhead).filter(pair => pair[1]).map(([name, bytes]) => ({name, ' +
    'bytes}));'#10 +
    'groups.push({name: "(file)", bytes: report.fileBytes - report.keptBytes, parts: overhead});'#10 +
    '// Squarified: a row grows along the shorter side for as long as that makes its parts more square.'#10 +
    'function tile(parts, x, y, width, height, place) {'#10 +
    '  parts = [...parts].sort((left, right) => right.bytes - left.bytes);'#10 +
    '  let rest = parts.reduce((sum, part) => sum + part.bytes, 0);'#10 +
    '  for (let first = 0, stop = 0; first < parts.length; first = stop) {'#10 +
    '    const side = Math.min(width, height), depth = Math.max(width, height) / rest;'#10 +
    '    let sum = 0;'#10 +
    '    for (let best = Infinity; stop < parts.length; sum += parts[stop++].bytes) {'#10 +
    '      const total = sum + parts[stop].bytes, scale = side / (total * total * depth);'#10 +
    '      const worst = Math.max(parts[first].bytes * scale, 1 / (parts[stop].bytes * scale));'#10 +
    '      if (worst > best) break;'#10 +
    '      best = worst;'#10 +
    '    }'#10 +
    '    const thickness = sum * depth, upright = width >= height;'#10 +
    '    let along = 0;'#10 +
    '    for (const part of parts.slice(first, stop)) {'#10 +
    '      const length = side * part.bytes / sum;'#10 +
    '      if (upright) place(part, x, y + along, thickness, length); else place(part, x + along, y, length, ' +
    'thickness);'#10 +
    '      along += length;'#10 +
    '    }'#10 +
    '    if (upright) { x += thickness; width -= thickness } else { y += thickness; height -= thickness }'#10 +
    '    rest -= sum;'#10 +
    '  }'#10 +
    '}'#10 +
    'function explain(item) {'#10 +
    '  const why = element("why"), chain = [];'#10 +
    '  why.replaceChildren();'#10 +
    '  add(why, "h2", item.name);'#10 +
    '  add(why, "p", (item.kind || "part of the file''s format") + ", " + number(item.bytes) + " bytes");'#10 +
    '  for (let step = item; step && step.reason; step = byId.get(step.reason.source)) chain.push(step);'#10 +
    '  const list = add(why, "ol", "");'#10 +
    '  for (const step of chain.reverse()) {'#10 +
    '    const row = add(list, "li", step.name), partner = byId.get(step.reason.partner);'#10 +
    '    add(row, "small", step.reason.position);'#10 +
    '    if (partner) add(add(row, "small", "together with "), "button", partner.name).onclick = () => ' +
    'explain(partner);'#10 +
    '  }'#10 +
    '}'#10 +
    'function draw() {'#10 +
    '  const map = element("map"), scope = element("scope").value;'#10 +
    '  function box(tag, part, colour, x, y, width, height) {'#10 +
    '    const child = add(map, tag, width > 30 && height > 15 ? part.name : "");'#10 +
    '    child.title = part.name + ", " + number(part.bytes) + " bytes";'#10 +
    '    child.style.cssText = ' +
    '`left:${x}px;top:${y}px;width:${width}px;height:${height}px;background:${colour}`;'#10 +
    '    return child;'#10 +
    '  }'#10 +
    '  map.replaceChildren();'#10 +
    '  tile(groups.filter(group => !scope || group.name == scope), 0, 0, map.clientWidth, map.clientHeight,'#10 +
    '    (group, x, y, width, height) => {'#10 +
    '      const shade = light => `hsl(${210 + groups.indexOf(group) * 137} 50% ${light}%)`, bar = height > 40 ' +
    '? 17 : 0;'#10 +
    '      box("div", group, shade(62), x, y, width, height).onclick = () => {'#10 +
    '        element("scope").value = scope ? "" : group.name;'#10 +
    '        draw();'#10 +
    '      };'#10 +
    '      tile(group.parts, x, y + bar, width, height - bar, (part, ...place) => {'#10 +
    '        box("button", part, shade(part.kind == "routine" ? 78 : 88), ...place).onclick = () => ' +
    'explain(part);'#10 +
    '      });'#10 +
    '    });'#10 +
    '}'#10 +
    'element("title").textContent = document.title = report.program;'#10 +
    'element("summary").textContent = number(report.fileBytes) + " bytes, with " + number(report.droppedBytes) ' +
    '+ " dropped";'#10 +
    'for (const group of groups) add(element("scope"), "option", group.name);'#10 +
    'element("scope").onchange = window.onresize = draw;'#10 +
    'draw();'#10 +
    '</script></body></html>'#10;

function TreemapPage(const Json: AnsiString): AnsiString;
begin
  Result := BeforeReport + Json + AfterReport;
end;

end.
