// `calls ROOT` prints where go/types says that each call in a module goes, its tests included.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

type subject struct {
	Name  string   `json:"name"`
	Path  string   `json:"path"`
	Line  int      `json:"line"`
	Sites []string `json:"sites"`
}

// calledName is the name in `name()`, `a.name()` and `name[T]()`.
func calledName(callee ast.Expr) *ast.Ident {
	switch node := callee.(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.ParenExpr:
		return calledName(node.X)
	case *ast.IndexExpr:
		return calledName(node.X)
	case *ast.IndexListExpr:
		return calledName(node.X)
	}
	return nil
}

func main() {
	root := os.Args[1]
	files := token.NewFileSet()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: root, Tests: true, Fset: files}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		log.Fatal("the module does not compile: ", err)
	}
	place := func(at token.Pos) (string, int) {
		position := files.Position(at)
		path, _ := filepath.Rel(root, position.Filename)
		return path, position.Line
	}

	definitions := []*subject{}
	byPlace := map[string]*subject{}
	undecided := map[string][]string{}
	record := func(name *ast.Ident, called types.Object) {
		path, line := place(name.Pos())
		site := fmt.Sprintf("%s:%d", path, line)
		if _, isFunction := called.(*types.Func); !isFunction {
			// A variable may hold any function.
			undecided[name.Name] = append(undecided[name.Name], site)
			return
		}
		home, at := place(called.Pos())
		if home == "" || strings.HasPrefix(home, "..") {
			return
		}
		key := fmt.Sprintf("%s:%d %s", home, at, name.Name)
		if byPlace[key] == nil {
			byPlace[key] = &subject{Name: name.Name, Path: home, Line: at}
			definitions = append(definitions, byPlace[key])
		}
		byPlace[key].Sites = append(byPlace[key].Sites, site)
	}

	compiled := []string{}
	for _, each := range loaded {
		for _, file := range each.Syntax {
			path, _ := place(file.Pos())
			if strings.HasPrefix(path, "..") {
				continue
			}
			compiled = append(compiled, path)
			for node := range ast.Preorder(file) {
				if call, isCall := node.(*ast.CallExpr); isCall && calledName(call.Fun) != nil {
					record(calledName(call.Fun), each.TypesInfo.Uses[calledName(call.Fun)])
				}
			}
		}
	}
	json.NewEncoder(os.Stdout).Encode(map[string]any{"definitions": definitions, "undecided": undecided, "compiled": compiled})
}
