// Starts Swagger UI, which would otherwise send the document to an outside validator.

/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);
start({ url: "openapi.yaml", dom_id: "#reference", validatorUrl: null, deepLinking: true });
