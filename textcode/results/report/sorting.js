const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";

  const body = heading.closest("table").tBodies[0];
  const entries = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, text: cell.textContent, number: Number(cell.dataset.number) };
  });
  // Empty cells go last in either direction.
  entries.sort((a, b) => {
    const difference = a.number - b.number;
    const order = Number.isNaN(difference) ? collator.compare(a.text, b.text) : difference;
    return !a.text - !b.text || direction * order;
  });
  body.replaceChildren();
  body.append(...entries.map((entry) => entry.row));
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
