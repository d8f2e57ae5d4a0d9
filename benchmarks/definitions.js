// Lists definitions with the TypeScript compiler, for definitions.py. It reads paths, and writes a JSON row for each.
const fs = require('fs')
const ts = require('typescript')

for (const path of fs.readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
  const file = ts.createSourceFile(path, fs.readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true)
  const lineAt = (offset) => file.getLineAndCharacterOfPosition(offset).line + 1
  const list = (node, owner) => {
    if (!node.name || !ts.isIdentifier(node.name)) return
    console.log(JSON.stringify([path, owner, node.name.text, lineAt(node.name.getStart()), lineAt(node.end)]))
  }
  for (const statement of file.statements) {
    if (ts.isVariableStatement(statement)) {
      for (const variable of statement.declarationList.declarations) if (variable.initializer) list(variable, '')
    } else if (!ts.isImportEqualsDeclaration(statement) && !ts.isModuleDeclaration(statement)) {
      list(statement, '')
    }
    if (ts.isClassDeclaration(statement) && statement.name) {
      for (const member of statement.members) {
        const isArrow = member.initializer && ts.isArrowFunction(member.initializer)
        if (member.body || isArrow) list(member, statement.name.text)
      }
    }
  }
}
