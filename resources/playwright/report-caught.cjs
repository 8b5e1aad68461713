// A Babel plugin for the files that Playwright compiles. An action that catches an error, or
// returns `{ success: false, errorMessage }`, leaves its test with only "Expected: true". This has
// both reported to the recorder. The added calls do nothing where there is none, as in a function
// that `page.evaluate` sends to the browser.

/** @typedef {{error: (thrown: unknown) => void, refusal: <T>(result: T) => T}} CaughtHook */

/** @param {any} property */
const isFailure = ({ key, value }) => (key?.name ?? key?.value) === 'success' && value?.value === false;

/** @param {any} scope */
const hidesGlobal = (scope) => scope.getBinding('globalThis') !== undefined;

/** @param {any} babel */
module.exports = ({ template, types }) => {
  const reportError = template.statement('globalThis.__tdadCaught?.error(%%thrown%%);');
  const reportRefusal = template.expression('(globalThis.__tdadCaught?.refusal ?? ((result) => result))(%%result%%)');

  return {
    visitor: {
      /** @param {any} path */
      CatchClause({ node, scope }) {
        if (hidesGlobal(scope)) return;
        node.param ??= scope.generateUidIdentifier('thrown');
        if (types.isIdentifier(node.param)) {
          node.body.body.unshift(reportError({ thrown: types.identifier(node.param.name) }));
          return;
        }
        // `catch ({ message })`. The old block stays one, so that its names do not reach the pattern.
        const thrown = scope.generateUidIdentifier('thrown');
        const unpack = types.variableDeclaration('let', [types.variableDeclarator(node.param, types.cloneNode(thrown))]);
        node.body = types.blockStatement([reportError({ thrown }), unpack, node.body]);
        node.param = types.cloneNode(thrown);
      },
      /** @param {any} path */
      ObjectExpression(path) {
        const isReturned = path.parentPath.isReturnStatement() || path.parentPath.isArrowFunctionExpression();
        if (isReturned && path.node.properties.some(isFailure) && !hidesGlobal(path.scope)) path.replaceWith(reportRefusal({ result: path.node }));
      },
    },
  };
};
