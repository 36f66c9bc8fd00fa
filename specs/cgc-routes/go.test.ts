import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();
const MODULE = { "go.mod": "module example.com/shop\n" };

test("net/http routes compose through nested muxes", async () => {
  const { routes, clients } = app({
    ...MODULE,
    "paths.go": lines("package main", 'const base = "/api" + version', 'const version = "/v1"'),
    "main.go": lines(
      "package main",
      'import "net/http"',
      "type files struct{}",
      "func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}",
      "func item(w http.ResponseWriter, r *http.Request) {}",
      "func adder() http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }",
      "func logged(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }",
      "func main() {",
      "  api, root := http.NewServeMux(), http.NewServeMux()",
      '  api.HandleFunc("GET /items/{id}", item)',
      '  api.Handle(http.MethodPost+" example.com/items/{$}", adder())',
      '  for _, route := range []struct{ path string; serve http.HandlerFunc }{{"/a/{rest...}", item}} {',
      "    api.Handle(route.path, route.serve)",
      "  }",
      '  root.Handle(base+"/", logged(http.StripPrefix(base, api)))',
      '  root.Handle("/static/", &files{})',
      '  http.HandleFunc("/health", item)',
      "}",
    ),
    "main_test.go": lines(
      "package main",
      'import ("fmt"; "net/http"; "net/http/httptest"; "testing")',
      "func TestItem(t *testing.T) {",
      '  httptest.NewRequest(http.MethodGet, fmt.Sprintf("%s/items/%d", base, id()), nil)',
      '  http.Get(server.URL + "/api/v1/items/7")',
      '  http.NewRequest("DELETE", "/api/v1/items/7", nil)',
      "}",
    ),
  });
  expect(await routes()).toEqual([
    "ALL /api/v1/a/{rest*} → item",
    "ALL /health → item",
    "ALL /static/{*} → files.ServeHTTP",
    "GET /api/v1/items/{id} → item",
    "POST /api/v1/items/ → adder",
  ]);
  expect(await clients("GET /api/v1/items/{id}")).toEqual(["main_test.go:4", "main_test.go:5"]);
});

test("gin routes compose through groups, and a test's engine adds none", async () => {
  const { routes } = app({
    ...MODULE,
    "main.go": lines(
      "package main",
      'import ("github.com/gin-gonic/gin"; "example.com/shop/users")',
      "func main() {",
      '  v1 := gin.Default().Group("api/")',
      '  users.Register(v1.Group("/users"))',
      "}",
    ),
    "users/users.go": lines(
      "package users",
      'import "github.com/gin-gonic/gin"',
      "func Register(g *gin.RouterGroup) {",
      '  g.GET(":id", guard, show)',
      '  g.Handle("PUT", "/", show)',
      "}",
      "func Orphan(g gin.IRouter) {",
      '  g.Any("/files/*path", show)',
      "}",
      "func guard(c *gin.Context) {}",
      "func show(c *gin.Context) {}",
    ),
    "users/users_test.go": lines(
      "package users",
      'import "github.com/gin-gonic/gin"',
      'func TestUsers() { r := gin.New(); Register(r.Group("/u")); Orphan(r) }',
    ),
  });
  expect(await routes()).toEqual([
    "ALL …/files/{path*} → show",
    "GET /api/users/{id} → show",
    "PUT /api/users/ → show",
  ]);
});

test("chi routes compose through structs and their methods", async () => {
  const { routes } = app({
    ...MODULE,
    "server.go": lines(
      "package main",
      'import ("net/http"; "github.com/go-chi/chi/v5")',
      "type Server struct { router chi.Router }",
      "type Admin struct { http.Handler }",
      "func newAdmin() *Admin {",
      "  a := &Admin{}",
      "  a.Handler = a.routes()",
      "  return a",
      "}",
      "func main() {",
      "  s := &Server{router: chi.NewRouter()}",
      "  s.routes()",
      '  s.router.Mount("/admin", newAdmin())',
      "}",
    ),
    "server_test.go": lines("package main", "func TestAdmin() { router := newAdmin().routes(); serve(router) }"),
    "routes.go": lines(
      "package main",
      'import ("net/http"; "github.com/go-chi/chi/v5")',
      "func (s *Server) routes() {",
      '  s.router.Route("/books", func(r chi.Router) {',
      '    r.With(paged).Get("/", s.list)',
      '    r.Group(func(r chi.Router) { r.Method("DELETE", "/{id:[0-9]+}", s.remover()) })',
      "  })",
      "}",
      "func (a *Admin) routes() http.Handler {",
      "  r := chi.NewRouter()",
      '  r.Post("/reset", a.reset)',
      "  return logged(r)",
      "}",
      "func logged(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }",
      "func (s *Server) list(w http.ResponseWriter, r *http.Request) {}",
      "func (s *Server) remover() http.HandlerFunc { return nil }",
      "func (a *Admin) reset(w http.ResponseWriter, r *http.Request) {}",
    ),
  });
  expect(await routes()).toEqual([
    "DELETE /books/{id} → Server.remover",
    "GET /books → Server.list",
    "POST /admin/reset → Admin.reset",
  ]);
});

test("A Go handler is the code under its middleware and adapters", async () => {
  const { routes } = app({
    ...MODULE,
    "main.go": lines(
      "package main",
      'import ("net/http"; "github.com/gin-gonic/gin")',
      "type files struct{}",
      "func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}",
      "func login(w http.ResponseWriter, r *http.Request) {}",
      "func ping(r *http.Request) error { return nil }",
      "func same(s string) string { return s }",
      "func logged(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }",
      "func page(name string, change func(string) string) gin.HandlerFunc { return func(c *gin.Context) {} }",
      "func add(mux *http.ServeMux, name string, f func(*http.Request) error) {",
      '  mux.HandleFunc("GET /rpc/"+name, func(w http.ResponseWriter, r *http.Request) { f(r) })',
      "}",
      "func under(mux *http.ServeMux, prefix string, check func(*http.Request) error) {",
      '  mux.HandleFunc("GET "+prefix+"/own", func(w http.ResponseWriter, r *http.Request) { check(r) })',
      "}",
      "func main() {",
      "  mux, engine := http.NewServeMux(), gin.New()",
      '  mux.Handle("GET /login", logged(http.HandlerFunc(login)))',
      '  mux.Handle("GET /file", logged(&files{}))',
      '  add(mux, "ping", ping)',
      '  under(mux, "/admin", ping)',
      '  engine.GET("/page", page("index.html", same))',
      '  engine.Static("/images/", "./images")',
      "}",
    ),
  });
  expect(await routes()).toEqual([
    "GET /admin/own → 14",
    "GET /file → files.ServeHTTP",
    "GET /images/{filepath*} → ?",
    "GET /login → login",
    "GET /page → page",
    "GET /rpc/ping → ping",
    "HEAD /images/{filepath*} → ?",
  ]);
});

test("A route is left out where its flag is passed as false, but not where a variable starts so", async () => {
  const { routes } = app({
    ...MODULE,
    "main.go": lines(
      "package main",
      'import ("net/http"; "github.com/go-chi/chi/v5")',
      "var editable = false",
      "func serve(w http.ResponseWriter, r *http.Request) {}",
      "func resource(r chi.Router, path string, writable bool) {",
      "  r.Route(path, func(r chi.Router) {",
      "    if writable {",
      '      r.Post("/", serve)',
      "    } else {",
      '      r.Get("/", serve)',
      "    }",
      "  })",
      "}",
      "func main() {",
      "  r := chi.NewRouter()",
      '  resource(r, "/songs", false)',
      '  resource(r, "/tags", editable)',
      "}",
    ),
  });
  expect(await routes()).toEqual(["GET /songs → serve", "GET /tags → serve", "POST /tags → serve"]);
});

test("A group that a block declares anew ends with that block", async () => {
  const { routes } = app({
    ...MODULE,
    "main.go": lines(
      "package main",
      'import "github.com/gin-gonic/gin"',
      "func show(c *gin.Context) {}",
      "func Register(e *gin.Engine) {",
      '  g := e.Group("/api")',
      '  { g := g.Group("/inner"); g.GET("/a", show) }',
      '  if debug() { var g = g.Group("/debug"); g.GET("/b", show) }',
      '  g.GET("/c", show)',
      "}",
    ),
  });
  expect(await routes()).toEqual(["GET /api/c → show", "GET /api/debug/b → show", "GET /api/inner/a → show"]);
});

test("The routes of a Go library without a rule are said to be missing", async () => {
  const { call } = app({
    ...MODULE,
    "main.go": lines(
      "package main",
      'import ("net/http"; "github.com/gorilla/mux")',
      "func show(w http.ResponseWriter, r *http.Request) {}",
      "func Register(r *mux.Router) {",
      '  r.HandleFunc("/items", show).Methods("GET")',
      '  http.HandleFunc("/health", show)',
      '  client.Post("/items", body)',
      "}",
    ),
  });
  const { text } = await call("map", { show: ["routes"] });
  expect(text.match(/main\.go:\d+/g)).toEqual(["main.go:5"]);
});
