// Fits a page's HTML to one view of it: the whole, or only its controls, its answer or a chart.

const PARTS = ["banner", "body", "rules", "keep", "notice"];
const PARTS_IN = { "": PARTS, controls: ["body", "notice"], answer: ["banner", "body"], chart: ["body"] };

const partsIn = (part) => PARTS_IN[part.split(":")[0]];

function cutTo(part, body) {
  const [kind, name] = part.split(":");
  if (kind === "answer") for (const chart of body.querySelectorAll(".hz-chart")) chart.remove();
  const wanted = { controls: ".hz-examples, .hz-controls", answer: ".hz-stage, .hz-headline, .hz-gist, .hz-well-spent, .hz-answer", chart: `.hz-chart[data-key="${name}"]` };
  const found = [...body.querySelectorAll(wanted[kind])];
  // A page that is all of a piece, such as the glossary, counts as its own answer.
  if (found.length || kind !== "answer") body.replaceChildren(...found.filter((each) => !found.some((other) => other !== each && other.contains(each))));
}

// Two views in one document must not share labels, radio groups or hatching.
function setApart(html, view) {
  for (const name of ["id", "for", "name", "list", "aria-describedby"]) {
    for (const element of html.querySelectorAll(`[${name}]`)) {
      element.setAttribute(name, element.getAttribute(name).replace(/\S+/g, `$&-${view}`));
    }
  }
  for (const shape of html.querySelectorAll('[fill^="url("]')) shape.setAttribute("fill", shape.getAttribute("fill").replace(")", `-${view})`));
}

// A published page has one address. The first whole calculator on it keeps its work there.
function claimAddress(part) {
  if (part || !published || document.hzAddressClaimed) return false;
  return (document.hzAddressClaimed = true);
}

const releaseAddress = () => delete document.hzAddressClaimed;
