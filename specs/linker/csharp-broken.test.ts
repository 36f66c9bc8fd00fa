import { test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";

test("C#: what a rename, a removal and a new parameter list break", async () => {
  await expectBroken({
    method: {
      files: {
        "Till.cs": "namespace A;\npublic class Till {\n  public void OpenDrawer() {}\n}\n",
        "Use.cs": "using A;\nclass UseA {\n  void Go(Till t) => t?.OpenDrawer(); // !\n}\n",
      },
      edit: { "Till.cs": ["OpenDrawer", "Unlock"] },
    },
    staticOfPartial: {
      files: {
        "Log.cs": "namespace L;\npublic partial class Log {\n  public static void Note() {}\n}\n",
        "Use.cs": "namespace L;\nclass UseL : Controller {\n  void Go() => Log.Note(); // !\n}\n",
      },
      edit: { "Log.cs": ["  public static void Note() {}\n", ""] },
    },
    type: {
      files: {
        "Page.cs": "namespace B.Model;\npublic class Page<T> {}\npublic class TagAttribute : Attribute {}\n",
        "Use.cs": "using B.Model;\nnamespace B.Web;\n[Tag] // !\nclass UseB {\n  Page<int> page; // !\n}\n",
        "Library.cs": "using Some.Library;\nclass OtherB {\n  Page<int> page;\n}\n",
      },
      edit: { "Page.cs": "namespace B.Model;\npublic class Sheet<T> {}\npublic class MarkAttribute : Attribute {}\n" },
    },
    deleted: {
      files: {
        "Clock.cs": "namespace C;\npublic class Clock { public static void Tick() {} }\n",
        "Use.cs":
          "namespace C;\nclass UseC {\n  void Go() => Clock.Tick(); // !\n  object Make() => new Clock(); // !\n}\n",
      },
      edit: { "Clock.cs": null },
    },
    moved: {
      files: {
        "Cart.cs": "namespace J;\npublic class Cart {}\n",
        "Use.cs": "namespace J;\nclass UseJ {\n  Cart cart; // !\n}\n",
      },
      edit: { "Cart.cs": ["namespace J", "namespace J.Carts"] },
    },
    property: {
      files: {
        "User.cs": "namespace D;\npublic class User {\n  [Key]\n  public string Nick { get; set; }\n}\n",
        "Use.cs":
          'namespace D;\nclass UseD {\n  User Make() => new() { Nick = "" }; // !\n  string Of(User u) => u.Nick; // !\n}\n',
      },
      edit: { "User.cs": ["Nick", "Alias"] },
    },
    extension: {
      files: {
        "Ext.cs":
          "namespace E;\npublic static class Ext {\n  public static void AddShop(this IServiceCollection s) {}\n  public static void AddTax(this IServiceCollection s) {}\n}\n",
        "Use.cs":
          "using E;\nclass UseE {\n  void Go(IServiceCollection s) {\n    s.AddShop(); // !\n    s.AddTax(); // !\n    s.AddLogging();\n  }\n}\n",
      },
      edit: {
        "Ext.cs":
          "namespace E;\npublic static class Ext {\n  public static void AddStore(this IServiceCollection s) {}\n  public static void AddTax(this IServiceCollection s, int rate) {}\n}\n",
      },
    },
    parameters: {
      files: {
        "Tax.cs":
          "namespace F;\npublic record Rate(int Percent);\npublic class Tax {\n  public Tax(int a) {}\n  public void Apply(int amount) {}\n}\n",
        "Use.cs":
          "namespace F;\nclass UseF : Tax {\n  UseF() : base(1) {} // !\n  void Go() {\n    Apply(1);\n    Apply(amount: 1); // !\n    Tax tax = new(1); // !\n    new Rate(1); // !\n  }\n}\n",
      },
      edit: {
        "Tax.cs":
          "namespace F;\npublic record Rate(int Percent, bool Net);\npublic class Tax {\n  public Tax(int a, int b) {}\n  public void Apply(int sum, int rate = 0) {}\n}\n",
      },
    },
    requirement: {
      files: {
        "Job.cs":
          "namespace G;\ninterface IJob { void Work(); void Rest() {} }\nclass Job : IJob { // !\n  public void Work() {}\n  public void Rest() {}\n}\n",
      },
      edit: { "Job.cs": ["  public void Work() {}\n  public void Rest() {}\n", ""] },
    },
  });
});

test("C#: harmless edits break nothing", async () => {
  await expectBroken({
    toOtherPart: {
      files: {
        "A.cs": "namespace H;\npartial class Form {\n  public void Paint() {}\n}\nclass Pen {}\n",
        "B.cs": "namespace H;\npartial class Form {\n  void Go(Pen pen) => Paint();\n}\n",
      },
      edit: {
        "A.cs": "namespace H {\npartial class Form {}\n}\n",
        "B.cs": ["{\n", "{\n  public void Paint() {}\n"],
        "Pen.cs": "namespace H;\nclass Pen {}\n",
      },
    },
    newCalls: {
      files: { "Ext.cs": "namespace I;\nstatic class Ext {\n  public static void Pad(this string s) {}\n}\n" },
      edit: {
        "Ext.cs": ["string s", "string s, int width"],
        "Use.cs": 'namespace I;\nclass UseI {\n  void Go() { "a".Pad(1); Ext.Pad("a", 1); }\n}\n',
      },
    },
    explicit: {
      files: {
        "Job.cs":
          "namespace K;\ninterface IStep { void Begin(); }\nclass Step : IStep { void IStep.Begin() {} }\nclass Race { void Begin() {} }\n",
      },
      edit: {
        "Job.cs":
          "namespace K;\ninterface IStep { void Start(); }\nclass Step : IStep { void IStep.Start() {} }\nclass Race { void Begin() {} }\n",
      },
    },
  });
});
