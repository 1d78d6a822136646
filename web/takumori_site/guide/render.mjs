// Turns Markdown into HTML, with each third-level heading and its text as a fold.
// Argument: marked's folder. Input: the Markdown. Output: the HTML, without the title, which the app's page has.
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { marked } = await import(pathToFileURL(`${process.argv[2]}/lib/marked.esm.js`));

const sections = [];
for (const token of marked.lexer(await text(process.stdin))) {
  if (token.type === "heading") sections.push({ heading: token, body: [] });
  else sections.at(-1).body.push(token);
}

for (const { heading, body } of sections) {
  const title = marked.parseInline(heading.text);
  // Japanese has no space where the source breaks a line.
  const html = marked.parser(body).replace(/<p>.*?<\/p>/gs, (paragraph) => paragraph.replaceAll("\n", ""));
  if (heading.depth > 2) process.stdout.write(`<details><summary>${title}</summary>${html}</details>`);
  else process.stdout.write((heading.depth === 2 ? `<h2>${title}</h2>` : "") + html);
}
