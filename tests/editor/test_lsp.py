"""Drives `puzzle lsp` through pygls, which holds each reply to the protocol's types."""

from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

PUZZLE = Path(__file__).parents[2] / "target" / "debug" / "puzzle"
URI = "file:///c%3A/suite/maze.puzzle"
DOCUMENT = types.TextDocumentIdentifier(uri=URI)
TEXT = 'puzzle "미로 😀"\r\nrules warp\r\nmap {\r\n0 2 1\r\n1 2 0\r\n}\r\nexpect time = ?\r\n'
EVERYTHING = types.Range(types.Position(0, 0), types.Position(99, 0))

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim"],
    config=ClientServerConfig(server_command=[str(PUZZLE), "lsp"]),
)
async def client(request, lsp_client: LanguageClient):
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    item = types.TextDocumentItem(uri=URI, language_id="puzzle", version=1, text=TEXT)
    lsp_client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))
    await lsp_client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    yield
    await lsp_client.shutdown_session()


async def test_a_quick_fix_writes_the_answer_of_the_hint(client):
    [diagnostic] = client.diagnostics[URI]
    assert diagnostic.code == "puzzle::not_known"
    [hint] = await client.text_document_inlay_hint_async(
        types.InlayHintParams(text_document=DOCUMENT, range=EVERYTHING)
    )
    context = types.CodeActionContext(diagnostics=[diagnostic])
    [action] = await client.text_document_code_action_async(
        types.CodeActionParams(text_document=DOCUMENT, range=diagnostic.range, context=context)
    )
    [edit] = action.edit.changes[URI]
    assert (hint.label, edit.new_text) == ("→ 4", "4")

    change = types.TextDocumentContentChangePartial(range=edit.range, text=edit.new_text)
    document = types.VersionedTextDocumentIdentifier(uri=URI, version=2)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(text_document=document, content_changes=[change])
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[URI]


async def test_hover_and_completion(client):
    hover = await client.text_document_hover_async(
        types.HoverParams(text_document=DOCUMENT, position=types.Position(3, 2))
    )
    assert "linked to (1, 1)" in hover.contents.value
    items = await client.text_document_completion_async(
        types.CompletionParams(text_document=DOCUMENT, position=types.Position(1, 6))
    )
    labels = [item.label for item in items]
    assert labels[:2] == ["tunnel", "warp"]
    assert "boj2206" in labels


async def test_the_requests_about_the_whole_document(client):
    [symbol] = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(text_document=DOCUMENT)
    )
    assert (symbol.name, symbol.selection_range.end.character) == ("미로 😀", 14)
    folds = await client.text_document_folding_range_async(
        types.FoldingRangeParams(text_document=DOCUMENT)
    )
    assert [(fold.start_line, fold.end_line) for fold in folds] == [(2, 4), (0, 6)]
    options = types.FormattingOptions(tab_size=8, insert_spaces=False)
    [edit] = await client.text_document_formatting_async(
        types.DocumentFormattingParams(text_document=DOCUMENT, options=options)
    )
    assert "{\r\n  0 2 1\r\n" in edit.new_text
    tokens = await client.text_document_semantic_tokens_full_async(
        types.SemanticTokensParams(text_document=DOCUMENT)
    )
    assert list(tokens.data[:10]) == [0, 0, 6, 0, 0, 0, 7, 7, 2, 0]
