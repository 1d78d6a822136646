// pdf.js makes a matrix for drawing as it loads, and not every browser's workers have the class.
globalThis.DOMMatrix ??= class {};
