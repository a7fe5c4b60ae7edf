import { cProgram } from '../helpers.js';

const bytes = String.raw`\xff\x1b]0;\x07<img src=x onerror=alert(1)></script>]]>[a](b)${'```'}##[error]x\n::error::y\r::stop-commands::z\n\xe2\x80\xae\x00\n`;

/** Prints markup, control characters, invalid UTF-8 and workflow commands on both streams. */
export const hostileProgram = cProgram(
  `const char text[] = "${bytes}"; write(1, text, sizeof text - 1); write(2, text, sizeof text - 1);`,
);
