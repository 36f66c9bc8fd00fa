// Asks Roslyn where each call of a corpus goes, and prints the `Truth` of ../../truth.ts.
// Arguments: the corpus's root, and a folder of reference assemblies.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

string root = args[0];
var options = new CSharpParseOptions(LanguageVersion.Latest);
var trees = Directory.GetFiles(root, "*.cs", SearchOption.AllDirectories)
    .Order(StringComparer.Ordinal)
    .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, Path.GetRelativePath(root, file)))
    .ToList();
var references = Directory.GetFiles(args[1], "*.dll").Select(file => MetadataReference.CreateFromFile(file));
var library = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true);
var compilation = CSharpCompilation.Create("corpus", trees, references, library);

var sites = new Dictionary<ISymbol, List<string>>(SymbolEqualityComparer.Default);
var undecided = new Dictionary<string, List<string>>();

foreach (SyntaxTree tree in trees)
{
    SemanticModel model = compilation.GetSemanticModel(tree);
    foreach (SyntaxNode node in tree.GetRoot().DescendantNodes()) ReadCall(model, node);
    foreach (SyntaxTrivia trivia in tree.GetRoot().DescendantTrivia())
    {
        if (trivia.IsKind(SyntaxKind.DisabledTextTrivia)) ReadUncompiled(trivia);
    }
}

var definitions = sites.Select(each =>
{
    Location place = each.Key.Locations.First(location => location.IsInSource);
    return new { name = each.Key.Name, path = place.SourceTree.FilePath, line = LineOf(place), sites = each.Value };
});
Console.WriteLine(JsonSerializer.Serialize(new { definitions, undecided }));

void ReadCall(SemanticModel model, SyntaxNode node)
{
    switch (node)
    {
        case InvocationExpressionSyntax call when NameOf(call.Expression) is SyntaxToken name:
            if (model.GetSymbolInfo(call).Symbol is IMethodSymbol method) Reach(method.ReducedFrom ?? method, name);
            else Add(undecided, name.ValueText, SiteOf(name));
            break;
        case BaseObjectCreationExpressionSyntax creation:
            SyntaxToken word = NameOf((creation as ObjectCreationExpressionSyntax)?.Type) ?? creation.NewKeyword;
            if (model.GetTypeInfo(creation).Type is INamedTypeSymbol { TypeKind: not TypeKind.Error } type) Reach(type, word);
            else Add(undecided, word.ValueText, SiteOf(word));
            break;
        // Whether an attribute is a call is a matter of taste, so it counts neither way.
        case AttributeSyntax attribute when NameOf(attribute.Name) is SyntaxToken name:
            Add(undecided, name.ValueText, SiteOf(name));
            Add(undecided, $"{name.ValueText}Attribute", SiteOf(name));
            break;
    }
}

void Reach(ISymbol target, SyntaxToken name)
{
    bool isWritten = !target.IsImplicitlyDeclared && target.OriginalDefinition.Locations.Any(place => place.IsInSource);
    if (isWritten) Add(sites, target.OriginalDefinition, SiteOf(name));
}

// Any word in a branch of `#if` that was not taken may be a call.
void ReadUncompiled(SyntaxTrivia text)
{
    int line = LineOf(text.GetLocation());
    foreach (string written in text.ToString().Split('\n'))
    {
        foreach (Match word in Regex.Matches(written, @"\w+"))
        {
            Add(undecided, word.Value, $"{text.SyntaxTree.FilePath}:{line}");
            Add(undecided, $"{word.Value}Attribute", $"{text.SyntaxTree.FilePath}:{line}");
        }
        line++;
    }
}

static SyntaxToken? NameOf(ExpressionSyntax callee) => callee switch
{
    SimpleNameSyntax name => name.Identifier,
    QualifiedNameSyntax path => path.Right.Identifier,
    AliasQualifiedNameSyntax path => path.Name.Identifier,
    MemberAccessExpressionSyntax access => access.Name.Identifier,
    MemberBindingExpressionSyntax access => access.Name.Identifier,
    _ => null,
};

static int LineOf(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;

static string SiteOf(SyntaxToken name) => $"{name.SyntaxTree.FilePath}:{LineOf(name.GetLocation())}";

static void Add<TKey>(Dictionary<TKey, List<string>> lists, TKey key, string site)
{
    if (!lists.TryAdd(key, [site])) lists[key].Add(site);
}
