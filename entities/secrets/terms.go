package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	// technicalTerms name algorithms, schemes, formats and products. Names that
	// people also use as passwords, such as "postgres", are left out.
	technicalTerms = token.NewSet(`opaque jwt jws jwe jwk jwks paseto macaroon oauth oidc openid saml sso ldap kerberos ntlm spnego
		scram sasl pkce dpop mtls tls ssl totp hotp otp mfa fido webauthn passkey passkeys hmac sha md blake hs rs es ps
		rsa dsa ecdsa eddsa ecdh ecdhe ecc ed25519 x25519 curve25519 secp256k1 secp256r1 aes gcm cbc chacha xchacha poly
		fernet bcrypt scrypt yescrypt argon argon2id argon2i argon2d pbkdf hkdf pem der pkcs x509 pgp gpg openpgp
		openssh base base64url hex utf ascii uuid guid ulid json xml wpa wep psk sae eap peap sigv kms hsm tpm iam
		auth0 okta keycloak cognito entra yubikey 1password bitwarden vaultwarden lastpass keepass keepassxc dashlane
		nordpass hashicorp secretsmanager keyvault k8s kubernetes office365 o365 m365`)
	// termCompanions may be part of a technical name, but make none alone.
	termCompanions = token.NewSet(`bearer basic digest cert certificate flow grant format pair keypair only read
		long short lived standard compact encoding signature token tokens key keys auth hash hashed salt salted signed encoded
		encrypted based bit bits byte bytes with and or via over v p x pss oaep ctr url web api access refresh id session
		cookie client credentials personal enterprise connect aws azure gcp google github vault secret secrets manager`)
	// termNumbers are the sizes and versions in technical names.
	termNumbers = token.NewSet(`0 1 2 3 4 5 6 7 8 10 11 12 16 20 32 58 64 128 160 192 224 256 384 509 512 521 1024 1305 2048
		3072 4096 8192`)
)

// isTechnicalName reports whether v says what sort of secret is used, as
// "JWT/RS256", "AES-256-GCM" and "OAuth2.0" do.
func isTechnicalName(v string) bool {
	named := false
	for part := range strings.FieldsFuncSeq(strings.ToLower(v), func(c rune) bool { return strings.ContainsRune("/+-_.,() ", c) }) {
		name := strings.TrimRight(part, "0123456789")
		number := strings.TrimSuffix(part, "bit")
		numbered := termNumbers[part[len(name):]]
		switch {
		case technicalTerms[part], numbered && (technicalTerms[name] || technicalTerms[strings.TrimSuffix(name, "v")]):
			named = true
		case termCompanions[part], termNumbers[number], numbered && len(name) == 1 && termCompanions[name]:
		default:
			return false
		}
	}
	return named
}
