// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();
const HEAD = "package shop; import org.springframework.web.bind.annotation.*;";

const shop = app({
  "src/main/resources/application.yml": "\uFEFFserver:\r\n  servlet:\r\n    contextPath: '/shop' # all\r\n",
  "src/main/java/shop/Paths.java":
    'package shop; interface Paths { String BOOKS = Paths.API + "/books"; String API = "/api"; }',
  "src/main/java/shop/Crud.java": lines(
    HEAD,
    "interface Crud<T> {",
    '  @PutMapping(path = "/{id:[0-9]+}") void save(T item);',
    "}",
  ),
  "src/main/java/shop/Base.java": lines(HEAD, 'abstract class Base { @GetMapping("count") int count() { return 0; } }'),
  "src/main/java/shop/Books.java": lines(
    HEAD,
    "@RestController @RequestMapping(Paths.BOOKS)",
    "class Books extends Base implements Crud<Book> {",
    '  @GetMapping({"", ALL}) void list() {}',
    '  @RequestMapping(value = "${import.path:/import}", method = {RequestMethod.POST}) void load() {}',
    "  @Override public void save(Book book) {}",
    '  static final String ALL = "/all";',
    "}",
  ),
  "src/main/java/shop/Owners.java": lines(
    HEAD,
    "import shop.generated.OwnersApi;",
    '@RestController @RequestMapping("/v2")',
    "class Owners implements OwnersApi { @Override public void list() {} }",
  ),
  "src/main/java/shop/Remote.java": lines(
    HEAD,
    '@FeignClient(name = "books", path = "/api") interface Remote {',
    '  @PutMapping("/books/{id}") void save(long id);',
    "}",
  ),
  "src/test/java/shop/BooksTest.java": lines(
    "package shop;",
    "class BooksTest {",
    "  void saves() {",
    '    mvc.perform(put(Paths.BOOKS + "/{id}", 1));',
    '    restTemplate.exchange("/api/books/1", HttpMethod.PUT, null, Void.class);',
    '    client.put().uri("/api/books/1").exchange();',
    '    client.get().uri("/api/books/1").exchange();',
    '    cache.put("/api/books/1", 1);',
    "  }",
    "}",
  ),
});

test("Spring routes compose through classes, constants and settings", async () => {
  expect(await shop.routes()).toEqual([
    "GET /shop/api/books → Books.list",
    "GET /shop/api/books/all → Books.list",
    "GET /shop/api/books/count → Base.count",
    "POST /shop/api/books/import → Books.load",
    "PUT /shop/api/books/{id} → Books.save",
  ]);
  const { text } = await shop.call("map", { show: ["routes"] });
  expect(text).toContain("routes under /shop/v2 (src/main/java/shop/Owners.java:3)");
});

test("Spring's clients refer to a route", async () => {
  expect(await shop.clients("PUT /shop/api/books/{id}")).toEqual([
    "src/main/java/shop/Remote.java:3",
    ...[4, 5, 6].map((line) => `src/test/java/shop/BooksTest.java:${line}`),
  ]);
});

test("Spring routes are read in Kotlin", async () => {
  const { routes, clients } = app({
    "Paths.kt": lines("package shop.paths", 'const val API = "/api"'),
    "Books.kt": lines(
      "package shop",
      "import org.springframework.web.bind.annotation.*",
      "import shop.paths.API",
      "@RestController",
      '// @RequestMapping("/old")',
      '@RequestMapping("$API/books")',
      "class Books(val store: Store) : Crud {",
      '  @GetMapping("", ALL)',
      "  fun list() = store.all()",
      '  @RequestMapping(path = ["/{id}"], method = [RequestMethod.PUT, RequestMethod.PATCH])',
      "  fun save(@PathVariable id: Int) {}",
      "  override fun count() = 0",
      '  companion object { const val ALL = "/all" }',
      "}",
      "interface Crud {",
      '  @GetMapping("\\${count.path:/count}") fun count(): Int',
      "}",
    ),
    "src/test/BooksTest.kt": lines(
      "class BooksTest {",
      "  fun saves(id: Int) {",
      '    mockMvc.put("/api/books/$id") { accept = JSON }.andExpect { status { isOk() } }',
      "  }",
      "}",
    ),
  });
  expect(await routes()).toEqual([
    "GET /api/books → Books.list",
    "GET /api/books/all → Books.list",
    "GET /api/books/count → Books.count",
    "PATCH /api/books/{id} → Books.save",
    "PUT /api/books/{id} → Books.save",
  ]);
  expect(await clients("PUT /api/books/{id}")).toEqual(["src/test/BooksTest.kt:3"]);
});

test("A generated interface has the routes of its OpenAPI document", async () => {
  const { routes, call } = app({
    "src/main/resources/pets-api.yaml": lines(
      "\uFEFFopenapi: 3.0.1",
      "paths:",
      "  '/pets/{id}':",
      "    get:",
      "      tags:",
      "        - pets",
      "      operationId: get-pet",
      "  /pets/{id}:feed: # a custom verb",
      "    post:",
      '      operationId: "feed"',
    ).replaceAll("\n", "\r\n"),
    "src/main/java/shop/Pets.java": lines(
      HEAD,
      '@RestController @RequestMapping("api") class Pets implements shop.generated.PetsApi {',
      "  @Override public void getPet(int id) {}",
      "  @Override public void feed(int id) {}",
      "}",
    ),
  });
  expect(await routes()).toEqual(["GET /api/pets/{id} → Pets.getPet", "POST /api/pets/{id}:feed → Pets.feed"]);
  expect((await call("map", { show: ["routes"] })).text).not.toContain("Not listed");
});

test("What Spring's configuration adds in code is marked as unknown", async () => {
  const { routes, call } = app({
    "a/src/main/java/shop/Web.java": lines(
      HEAD,
      "class Web {",
      '  void configurePathMatch(PathMatchConfigurer paths) { paths.addPathPrefix("/api", type -> true); }',
      '  RouterFunction<ServerResponse> routes() { return route().GET("/hello", this::hello).build(); }',
      "}",
    ),
    "a/src/main/java/shop/A.java": lines(HEAD, '@RestController class A { @GetMapping("/a") void get() {} }'),
    "b/src/main/java/shop/B.java": lines(HEAD, '@RestController class B { @GetMapping("/b") void get() {} }'),
  });
  expect(await routes()).toEqual(["GET /b → B.get", "GET …/a → A.get"]);
  expect((await call("map", { show: ["routes"] })).text).toContain("routes under / (a/src/main/java/shop/Web.java:4)");
});

test("A mapping annotation may be the project's own", async () => {
  const { routes } = app({
    "OpenGetMapping.java": lines(HEAD, "@RequestMapping(method = RequestMethod.GET) @interface OpenGetMapping {}"),
    "Files.java": lines(
      HEAD,
      "@RestController class Files {",
      '  @OpenGetMapping("/files/{name:.+}") void read() {}',
      '  @MessageMapping("/chat") void chat() {}',
      "}",
    ),
  });
  expect(await routes()).toEqual(["GET /files/{name} → Files.read"]);
});
