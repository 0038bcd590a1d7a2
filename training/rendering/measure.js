// Lays an SVG out with text of about `textSize` pixels, and says where its parts are in page pixels.
([markup, language, textSize, margin]) => {
  const LONGEST_SIDE = 2400, SMALLEST_TEXT = 12, SHAPES = "path, rect, polygon, ellipse, circle, line";
  document.body.style.cssText = `margin: ${margin}px; background: white`;
  document.body.innerHTML = markup.slice(markup.indexOf("<svg"));
  const svg = document.querySelector("svg");
  const all = (query, root = svg) => [...root.querySelectorAll(query)];
  const sizeOf = element => parseFloat(getComputedStyle(element).fontSize);
  const sizes = all("text").map(sizeOf).sort((a, b) => a - b);
  const usual = sizes[Math.floor(sizes.length * 0.6)];
  const {width, height} = svg.viewBox.baseVal;
  const scale = Math.max(SMALLEST_TEXT / usual, Math.min(textSize / usual, LONGEST_SIDE / Math.max(width, height)));
  Object.assign(svg.style, {width: `${width * scale}px`, height: `${height * scale}px`, maxWidth: "none",
    display: "block", overflow: "visible"});

  const trace = shape => {
    const matrix = shape.getScreenCTM(), length = shape.getTotalLength();
    const steps = Math.max(2, Math.ceil(length * scale / 3));
    return Array.from({length: steps + 1}, (_, step) => {
      const {x, y} = shape.getPointAtLength(length * step / steps).matrixTransform(matrix);
      return [x, y];
    });
  };

  const pen = document.createElement("canvas").getContext("2d");
  const lines = text => {
    const found = [], walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const run = walker.currentNode, words = run.data.trim(), range = new Range();
      if (!words) continue;
      range.setStart(run, run.data.indexOf(words));
      range.setEnd(run, run.data.indexOf(words) + words.length);
      const {left, right, top} = range.getBoundingClientRect(), style = getComputedStyle(run.parentElement);
      const font = size => `${style.fontStyle} ${style.fontWeight} ${size}px ${style.fontFamily}`;
      const size = sizeOf(run.parentElement) * scale;
      pen.font = font(size);
      const baseline = top + pen.measureText(words).fontBoundingBoxAscent;
      pen.font = font(200);  // ink is measured in whole pixels
      const ink = pen.measureText(words), stretch = (right - left) / ink.width;
      const em = pen.measureText("H").actualBoundingBoxAscent / 200 * size / 0.7;
      found.push({text: words.replace(/\s+/g, " "), box: [left - ink.actualBoundingBoxLeft * stretch,
        baseline - 0.93 * em, left + ink.actualBoundingBoxRight * stretch, baseline + 0.27 * em]});
    }
    return found;
  };

  // Each part is [kind, id, its elements]. An edge's id is "a>b", and its first shape is its line.
  const inside = group => all(`${SHAPES}, text`, group);
  const readers = {
    mermaid: () => [
      ...all("g.node").map(group => ["node", group.dataset.ast.slice(2), inside(group)]),
      ...all("g.cluster").map(group => ["group", group.dataset.id, inside(group)]),
      ...all('g[data-ast^="e:"]').map(group => ["edge", group.dataset.ast.slice(2), [...inside(group),
        ...all(`:is(.edgeLabel, .edgeTerminals)[data-id="${group.dataset.id}"] text`)]]),
    ],
    graphviz: () => all("g.node, g.edge, g.cluster").map(group =>
      [group.classList[0].replace("cluster", "group"), group.id, inside(group)]),
    // PlantUML has no groups of elements, only a comment before each part.
    plantuml: () => {
      const parts = [];
      for (const child of svg.querySelector(":scope > g").childNodes) {
        if (child.nodeType == Node.COMMENT_NODE) {
          const link = child.data.match(/^MD5.*\n.*link (n\d+) to (n\d+)$/), node = child.data.match(/^MD5.*\nclass (n\d+)$/);
          if (link) parts.push(["edge", `${link[1]}>${link[2]}`, []]);
          if (node) parts.push(["node", node[1], []]);
        } else if (child.nodeType == Node.ELEMENT_NODE) parts.at(-1)?.[2].push(child);
      }
      return parts;
    },
  };
  const parts = readers[language](), owned = new Set(parts.flatMap(part => part[2]));
  return {
    scale,
    size: [width, height].map(side => Math.ceil(side * scale + 2 * margin)),
    notes: all("text").filter(text => !owned.has(text)).flatMap(lines),
    parts: parts.map(([kind, id, elements]) => {
      const shapes = elements.filter(element => element.matches(SHAPES));
      const outer = kind == "edge" ? shapes : shapes.slice(0, language == "plantuml" ? 1 : 2);
      return {kind, id, shapes: outer.map(trace), texts: elements.filter(element => element.matches("text")).flatMap(lines)};
    }),
  };
}
