import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();

test("Flask routes compose through blueprints and factories", async () => {
  const { routes, clients } = app({
    "shop/__init__.py": lines(
      "from flask import Flask",
      "from flask_restful import Api",
      "def create_app():",
      "    app = Flask(__name__)",
      "    from .views import api, items, Cart, Tag, ping",
      "    api.register_blueprint(items)",
      "    app.register_blueprint(api, url_prefix='/v2/')",
      "    app.add_url_rule('/cart', view_func=Cart.as_view('cart'))",
      "    app.add_url_rule('/ping', 'ping', ping, methods=['post'])",
      "    Api(app, prefix='/rest').add_resource(Tag, '/tags', '/tags/<int:id>')",
      "    return app",
    ),
    "shop/views.py": lines(
      "from flask import Blueprint",
      "from flask.views import MethodView",
      "api = Blueprint('api', __name__, url_prefix='/v1')",
      "items = Blueprint('items', __name__, url_prefix='/items')",
      "lost = Blueprint('lost', __name__, url_prefix='/lost')",
      "@items.route('/<int:id>', methods=['GET', 'PUT'])",
      "def item(id): pass",
      "@items.post('')",
      "def add(): pass",
      "@lost.route('/<path:rest>')",
      "def anything(rest): pass",
      "def ping(): pass",
      "class Cart(MethodView):",
      "    def get(self): pass",
      "    def delete(self): pass",
      "class Tag:",
      "    def get(self): pass",
    ),
    "tests/test_shop.py": lines(
      "from shop import create_app",
      "def test_item():",
      "    create_app().test_client().put('/v2/items/3')",
    ),
  });
  expect(await routes()).toEqual([
    "DELETE /cart → Cart.delete",
    "GET /cart → Cart.get",
    "GET /rest/tags → Tag.get",
    "GET /rest/tags/{id} → Tag.get",
    "GET /v2/items/{id} → item",
    "GET …/lost/{rest*} → anything",
    "POST /ping → ping",
    "POST /v2/items → add",
    "PUT /v2/items/{id} → item",
  ]);
  expect(await clients("PUT /v2/items/{id}")).toEqual(["tests/test_shop.py:3"]);
});

test("a prefix that is assigned later is shown as unknown, unless it is cleared or only a test assigns it", async () => {
  const route = (owner, path) => [`@${owner}.get('/${path}')`, `def ${path}(): pass`];
  const { routes } = app({
    "api/routers.py": lines(
      "from fastapi import APIRouter",
      "class Versioned(APIRouter):",
      "    def __init__(self):",
      "        super().__init__()",
      "        self.prefix = '/v1'",
      ...["moved", "longer", "kept"].map((name) => `${name} = APIRouter(prefix='/old')`),
      "sub = Versioned()",
      "moved.prefix = '/new'",
      "longer.prefix += '/v2'",
      ...["moved", "longer", "sub", "kept"].flatMap((name) => route(name, `of_${name}`)),
      "kept.prefix = ''",
    ),
    "api/main.py": lines(
      "from fastapi import FastAPI",
      "from .routers import moved, longer, sub, kept",
      "app = FastAPI()",
      "app.prefix = '/ignored'",
      "for router in [moved, longer, sub, kept]:",
      "    app.include_router(router, prefix='/api')",
    ),
    "tests/test_api.py": lines("from api.routers import kept", "kept.prefix = '/test'"),
    "site/app.py": lines(
      "from flask import Flask",
      "from .views import pages, given",
      "app = Flask(__name__)",
      "app.register_blueprint(pages)",
      "app.register_blueprint(given, url_prefix='/given')",
    ),
    "site/views.py": lines(
      "from flask import Blueprint",
      ...["pages", "given"].flatMap((name) => [
        `${name} = Blueprint('${name}', __name__, url_prefix='/old')`,
        `${name}.url_prefix = '/new'`,
        ...route(name, `of_${name}`),
      ]),
    ),
  });
  expect(await routes()).toEqual([
    "GET /api/old/of_kept → of_kept",
    "GET /api…/of_longer → of_longer",
    "GET /api…/of_moved → of_moved",
    "GET /api…/of_sub → of_sub",
    "GET /given/of_given → of_given",
    "GET …/of_pages → of_pages",
  ]);
});

const django = app({
  "site/settings.py": "ROOT_URLCONF = 'project.urls'\n",
  "project/urls.py": lines(
    "from django.conf.urls.i18n import i18n_patterns",
    "from django.contrib import admin",
    "from django.contrib.auth.decorators import login_required",
    "from django.urls import include, path, re_path",
    "from shop import views",
    "urlpatterns = [",
    "    path('admin/', admin.site.urls),",
    "    path('accounts/', include('allauth.urls')),",
    "    path('shop/', include(('shop.urls', 'shop'))),",
    "    re_path(r'^old/(?P<year>[0-9]{4})/', include([path('list/', login_required(views.Books.as_view()))])),",
    "]",
    "urlpatterns += i18n_patterns(path('about/', views.about))",
  ),
  "shop/urls.py": lines(
    "from django.urls import path",
    "from . import views",
    "urlpatterns = [path('<int:pk>/', views.Edit.as_view()), path('buy/', views.buy)]",
    "urlpatterns.append(path('', views.index))",
  ),
  "plugin/urls.py": lines(
    "from django.urls import path",
    "from shop.views import about",
    "urlpatterns = [path('extra/', about)]",
  ),
  "shop/base.py": lines("class Saving:", "    def post(self, request): pass"),
  "shop/views.py": lines(
    "from django.views import generic",
    "from django.views.decorators.http import require_POST",
    "from .base import Saving",
    "def about(request): pass",
    "@require_POST",
    "def buy(request): pass",
    "class Books(generic.ListView): pass",
    "class Edit(Saving, generic.View):",
    "    def get(self, request): pass",
    "index = Books.as_view()",
  ),
  "shop/tests.py": lines(
    "from django.test import TestCase",
    "class Shop(TestCase):",
    "    def setUp(self): self.url = f'/shop/{self.book.pk}/'",
    "    def test_edit(self): self.client.post(self.url)",
  ),
});

test("Django routes compose through URLconfs", async () => {
  expect(await django.routes()).toEqual([
    "ALL /{language}/about/ → about",
    "ALL …/extra/ → about",
    "GET /old/{year}/list/ → Books",
    "GET /shop/ → Books",
    "GET /shop/{pk}/ → Edit.get",
    "POST /shop/buy/ → buy",
    "POST /shop/{pk}/ → Saving.post",
  ]);
  expect(await django.clients("POST /shop/{pk}/")).toEqual(["shop/tests.py:4"]);
  expect((await django.call("impact", { targets: ["Saving.post"] })).text).toContain("test_edit");
});

test("Routes that cannot be listed are named by their prefix", async () => {
  const { text } = await django.call("map", { show: ["routes"] });
  expect(text).toContain("routes under /admin/ (project/urls.py:7), /accounts/ (project/urls.py:8).");
});

test("Django REST framework routes come from view sets", async () => {
  const { routes } = app({
    "settings.py": "ROOT_URLCONF = 'urls'\n",
    "urls.py": lines(
      "from django.urls import include, path",
      "from rest_framework import routers",
      "from views import Books, Tags, status",
      "router = routers.DefaultRouter()",
      "router.register(r'books', Books)",
      "bare = routers.SimpleRouter(trailing_slash=False)",
      "bare.register('tags', Tags)",
      "urlpatterns = [path('api/', include(router.urls)), path('status', status)] + bare.urls",
    ),
    "views.py": lines(
      "from rest_framework import mixins, viewsets",
      "from rest_framework.decorators import action, api_view",
      "class Books(viewsets.ReadOnlyModelViewSet):",
      "    lookup_field = 'isbn'",
      "    def list(self, request): pass",
      "    @action(detail=True, methods=['post'], url_path='on-loan')",
      "    def lend(self, request): pass",
      "    @lend.mapping.delete",
      "    def take_back(self, request): pass",
      "    @action(detail=False)",
      "    def recent(self, request): pass",
      "class Tags(mixins.DestroyModelMixin, viewsets.GenericViewSet): pass",
      "@api_view()",
      "def status(request): pass",
    ),
  });
  expect(await routes()).toEqual([
    "DELETE /api/books/{isbn}/on-loan/ → Books.take_back",
    "DELETE /tags/{pk} → Tags",
    "GET /api/books/ → Books.list",
    "GET /api/books/recent/ → Books.recent",
    "GET /api/books/{isbn}/ → Books",
    "GET /status → status",
    "POST /api/books/{isbn}/on-loan/ → Books.lend",
  ]);
});

test("A URL from Django's reverse refers to the route of that name in that namespace", async () => {
  const { clients } = app({
    "settings.py": "ROOT_URLCONF = 'urls'\n",
    "urls.py": lines(
      "from django.urls import include, path",
      "from rest_framework import routers, viewsets",
      "def home(request): pass",
      "class Books(viewsets.ModelViewSet):",
      "    queryset = models.Book.objects.all()",
      "router = routers.SimpleRouter()",
      "router.register('books', Books)",
      "urlpatterns = [",
      "    path('home/', home, name='index'),",
      "    path('polls/', include('polls.urls')),",
      "    path('api/', include((router.urls, 'api'), namespace='v1')),",
      "]",
    ),
    "polls/urls.py": lines(
      "from django.urls import path",
      "app_name = 'polls'",
      "def index(request): pass",
      "urlpatterns = [path('', index, name='index')]",
    ),
    "tests.py": lines(
      "from django.test import TestCase",
      "from django.urls import reverse",
      "class Site(TestCase):",
      "    def test_all(self):",
      "        self.client.get(reverse('index') + '?page=2')",
      "        self.client.get(reverse('polls:index'))",
      "        url = reverse('v1:book-detail', args=[1])",
      "        self.client.delete(url)",
      "        self.client.delete(reverse('api:book-list') + '7/')",
      "        self.client.get(reverse('admin:index'))",
    ),
  });
  expect(await clients("/home/")).toEqual(["tests.py:5"]);
  expect(await clients("/polls/")).toEqual(["tests.py:6"]);
  expect(await clients("DELETE /api/books/{pk}/")).toEqual(["tests.py:8", "tests.py:9"]);
});

test("A URL from Flask's url_for refers to that endpoint of that blueprint", async () => {
  const { clients } = app({
    "shop.py": lines(
      "from flask import Blueprint, Flask",
      "app = Flask(__name__)",
      "items = Blueprint('items', __name__)",
      "@items.get('/<int:id>')",
      "def show(id): pass",
      "@app.get('/about', endpoint='show')",
      "def about(): pass",
      "app.register_blueprint(items, url_prefix='/items')",
    ),
    "test_shop.py": lines(
      "from flask import url_for",
      "def test_all(client):",
      "    client.get(url_for('items.show', id=1))",
      "    client.get(url_for('show'))",
    ),
  });
  expect(await clients("GET /items/{id}")).toEqual(["test_shop.py:3"]);
  expect(await clients("GET /about")).toEqual(["test_shop.py:4"]);
});

test("A base class's request is found for each subclass, also after a known base URL", async () => {
  const { clients } = app({
    "app.py": lines(
      "from flask import Flask",
      "app = Flask(__name__)",
      "@app.delete('/api/tags/<id>')",
      "def remove(id): pass",
    ),
    "ui/services.ts": lines(
      "abstract class Service {",
      "  resource: string;",
      "  remove(id: number) { return this.http.delete('http://localhost/api/' + this.resource + '/' + id); }",
      "}",
      "class Tags extends Service { constructor() { super(); this.resource = 'tags'; } }",
    ),
  });
  expect(await clients("DELETE /api/tags/{id}")).toEqual(["ui/services.ts:3"]);
});

test("A method that Django calls on a view affects the routes that it runs for", async () => {
  const { call } = app({
    "settings.py": "ROOT_URLCONF = 'urls'\n",
    "urls.py": lines(
      "from django.urls import path",
      "from rest_framework import routers",
      "from views import Books, Contact",
      "router = routers.SimpleRouter()",
      "router.register('books', Books)",
      "urlpatterns = [path('contact/', Contact.as_view()), *router.urls]",
    ),
    "mixins.py": lines("class Mailing:", "    def form_valid(self, form): pass"),
    "views.py": lines(
      "from django.views.generic import FormView",
      "from rest_framework import viewsets",
      "from rest_framework.decorators import action",
      "from mixins import Mailing",
      "class Contact(Mailing, FormView): pass",
      "class Books(viewsets.ModelViewSet):",
      "    def perform_create(self, serializer): pass",
      "    def update(self, request): pass",
      "    @action(detail=True, methods=['post'])",
      "    def lend(self, request): pass",
    ),
  });
  const affectedBy = async (target: string) => {
    const { text } = await call("impact", { targets: [target] });
    return text.match(/(?<=^ {2})[A-Z]+ \S+(?= →)/gm)?.sort();
  };
  expect(await affectedBy("Mailing.form_valid")).toEqual(["POST /contact/"]);
  expect(await affectedBy("Books.perform_create")).toEqual(["POST /books/"]);
  expect(await affectedBy("Books.update")).toEqual(["PATCH /books/{pk}/", "PUT /books/{pk}/"]);
});

test("A Django prefix may be a setting, and a library's view takes the methods that its subclass leaves", async () => {
  const { routes } = app({
    "config/settings/base.py": lines("ROOT_URLCONF = 'urls'", "ACCOUNTS = 'accounts/'"),
    "urls.py": lines(
      "from allauth.account.views import SignupView",
      "from django.conf import settings",
      "from django.urls import path",
      "class Signup(SignupView):",
      "    def post(self, request): pass",
      "urlpatterns = [path(settings.ACCOUNTS + 'new/', Signup.as_view())]",
    ),
  });
  expect(await routes()).toEqual(["ALL /accounts/new/ → Signup", "POST /accounts/new/ → Signup.post"]);
});
